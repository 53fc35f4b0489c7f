/**
 * Sends a GET or, with a body, a POST of JSON down a player's own connection, and gives the answer's text within that many
 * milliseconds. It takes no address, so whoever holds it can reach nothing else. A failure's message is a clause.
 */
export type Tunnel = (path: string, body: string | undefined, timeout: number) => Promise<string>;
