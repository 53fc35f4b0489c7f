/**
 * Sends a GET or, with a body, a POST of JSON through a player's own connection, and returns the response text.
 * `timeout` is in milliseconds. A tunnel takes no address, so its holder can reach nothing else. A failure's message is
 * a clause.
 */
export type Tunnel = (path: string, body: string | undefined, timeout: number) => Promise<string>;
