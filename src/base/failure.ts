/** An expected failure. Its message is one sentence for the player that names the cause. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode = 1,
  ) {
    super(message);
  }
}

/** The command line itself was wrong. */
export class UsageFailure extends Failure {
  constructor(message: string) {
    super(message, 2);
  }
}

/** A command has done a part of its work, and that part stays. */
export class Unfinished extends Failure {}

/** Something was asked for that does not exist. */
export class Missing extends Failure {
  /**
   * `tip` is a clause that suggests a command. Only the command line shows the tip, since screens and pages take no
   * commands.
   */
  constructor(
    message: string,
    readonly tip?: string,
  ) {
    super(message);
  }
}

/** A name is in use by something that could be replaced. */
export class Taken extends Failure {}

/** A failure that points at one cell of a map. */
export class PlacedFailure extends Failure {
  constructor(
    message: string,
    readonly x: number,
    readonly y: number,
  ) {
    super(message);
  }
}

/** The reason for an abort when nothing went wrong. */
export class Cancelled extends Error {}

/** Whether the error is a bug, as opposed to an expected failure or an abort. */
export function isBug(error: unknown): boolean {
  const aborted = error instanceof Cancelled || (error instanceof Error && error.name === "AbortError");
  return !aborted && !(error instanceof Failure);
}

const SYSTEM_CAUSES: Readonly<Record<string, string>> = {
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  ECONNREFUSED: "nothing is listening there",
  ECONNRESET: "the connection was cut",
  ENOTFOUND: "there is no such host",
  EEXIST: "a file of that name is in the way",
  EISDIR: "it is a folder",
  ENOENT: "there is no such file or folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "a part of the path is not a folder",
  EROFS: "the file system is read-only",
};

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** Why something failed, as a clause that can end a sentence. */
export function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return SYSTEM_CAUSES[errorCode(error) ?? ""] ?? message.replace(/\s+/g, " ").replace(/\.$/, "");
}
