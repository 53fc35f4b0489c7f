import { createHash, createPublicKey, type JsonWebKey, verify } from "node:crypto";
import ssh2, { type PublicKeyAuthContext } from "ssh2";

// The formats of security keys (FIDO) are in OpenSSH's PROTOCOL.u2f. ssh2 hands them over unread.
const SK_ED25519 = "sk-ssh-ed25519@openssh.com";
const SK_ECDSA = "sk-ecdsa-sha2-nistp256@openssh.com";
/** A byte of flags and a counter follow a security key's signature. */
const TRAILER_BYTES = 5;
const P256_BYTES = 32;

type Verifier = (data: Buffer, signature: Buffer, hash: string | undefined) => boolean;

/** Splits a run of SSH strings (RFC 4251, 5). It throws if one is cut short. */
function stringsOf(bytes: Buffer): Buffer[] {
  const strings: Buffer[] = [];
  for (let at = 0; at < bytes.length; ) {
    const end = at + 4 + bytes.readUInt32BE(at);
    if (end > bytes.length) throw new RangeError("A string is cut short.");
    strings.push(bytes.subarray(at + 4, end));
    at = end;
  }
  return strings;
}

function sha256(bytes: Buffer): Buffer {
  return createHash("sha256").update(bytes).digest();
}

function jwkOf(type: string, point: Buffer): JsonWebKey {
  if (type === SK_ED25519) return { kty: "OKP", crv: "Ed25519", x: point.toString("base64url") };
  const x = point.toString("base64url", 1, 1 + P256_BYTES);
  const y = point.toString("base64url", 1 + P256_BYTES);
  return { kty: "EC", crv: "P-256", x, y };
}

function padded(number: Buffer, length: number): Buffer {
  return Buffer.concat([Buffer.alloc(length), number]).subarray(-length);
}

/** PuTTY omits the leading zero that about one RSA signature in 200 has, and Node rejects the shorter signature. */
function fullLengthRsa(signature: Buffer, blob: Buffer): Buffer {
  const [, , modulus = signature] = stringsOf(blob);
  return padded(signature, modulus[0] === 0 ? modulus.length - 1 : modulus.length);
}

/** SSH writes the two numbers of an ECDSA signature each at its own length. */
function fixedWidth(signature: Buffer): Buffer {
  return Buffer.concat(stringsOf(signature).map((number) => padded(number, P256_BYTES)));
}

/** The user presence flag is not required: the key's owner chooses that when making the key. */
function securityKeyVerifier(type: string, blob: Buffer): Verifier | undefined {
  const [point, application] = stringsOf(blob).slice(-2);
  if (!point || !application) return undefined;
  const key = createPublicKey({ format: "jwk", key: jwkOf(type, point) });
  return (data, signature) => {
    const signed = Buffer.concat([sha256(application), signature.subarray(-TRAILER_BYTES), sha256(data)]);
    const bare = signature.subarray(0, -TRAILER_BYTES);
    return type === SK_ED25519
      ? verify(null, signed, key, bare)
      : verify("sha256", signed, { key, dsaEncoding: "ieee-p1363" }, fixedWidth(bare));
  };
}

export function isSecurityKey({ key }: PublicKeyAuthContext): boolean {
  return key.algo === SK_ED25519 || key.algo === SK_ECDSA;
}

function verifierOf(context: PublicKeyAuthContext): Verifier | undefined {
  if (isSecurityKey(context)) return securityKeyVerifier(context.key.algo, context.key.data);
  const key = ssh2.utils.parseKey(context.key.data);
  if (key instanceof Error) return undefined;
  return (data, signature, hash) => {
    const whole = key.type === "ssh-rsa" ? fullLengthRsa(signature, context.key.data) : signature;
    // `verify` can also return an Error, which is truthy.
    return key.verify(data, whole, hash) === true;
  };
}

/** Whether the key is of a kind that can be checked, and its signature, if one came, is right. */
export function isValidAttempt(context: PublicKeyAuthContext): boolean {
  const { blob, signature, hashAlgo } = context;
  try {
    const verifier = verifierOf(context);
    return !!verifier && (!signature || (!!blob && verifier(blob, signature, hashAlgo)));
  } catch {
    return false;
  }
}
