const KB = 1024;
const MB = 1024 * KB;

/** What one connection may do. Each is far above real use; docs/hosting.md lists them. Times are milliseconds. */
export const LIMITS = {
  /** From connecting until a session runs. */
  handshakeTime: 60_000,
  loginAttempts: 30,
  channels: 4,
  /** How many connections to a player's bot may be open, and how many unread bytes each may hold. */
  tunnelChannels: 32,
  tunnelBytes: 256 * KB,
  /** A bot's connection is asked for a sign of life this often, and is cut off when it has missed so many. */
  tunnelPingTime: 1000,
  missedTunnelPings: 6,
  /** ssh2 cuts output into packets of the size that the client names, and would loop for ever on a size of zero. */
  leastPacket: 256,
  commandBytes: 16 * KB,
  /** Bytes from a connection. Beyond this it is read more slowly. */
  receiveBurst: 2 * MB,
  receivePerSecond: 1 * MB,
  /** Bytes of keys and pastes. Beyond this they are dropped. */
  typingBurst: 512 * KB,
  typingPerSecond: 16 * KB,
  /** With this much unsent, a client gets no more frames. */
  congestedBytes: 16 * KB,
  /** With this much unsent or unread, it is cut off. */
  backlogBytes: 16 * MB,
  keepaliveTime: 20_000,
  missedKeepalives: 5,
  /** How long a browser's session waits for it to come back. */
  reconnectTime: 120_000,
};
