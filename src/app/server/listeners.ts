// Where each transport listens, and the addresses that players are given.
import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";
import { causeOf, errorCode, Failure, UsageFailure } from "../../base/failure.ts";
import type { Endpoint } from "../../features/hosting/store/public-address.ts";
import { reachableAddress } from "./banner.ts";
import type { ServeOptions } from "./options.ts";

/** The address on which each transport listens, or undefined if the transport is off. */
interface TransportHosts {
  readonly ssh: string | undefined;
  readonly web: string | undefined;
}

export function listenHosts({
  host,
  sshHost = host,
  webHost = host,
  publicSsh,
  publicUrl,
}: ServeOptions): TransportHosts {
  const ssh = sshHost === "off" ? undefined : sshHost;
  const web = webHost === "off" ? undefined : webHost;
  if (!ssh && !web) throw new UsageFailure("With both --ssh-host and --web-host off, nobody could come in.");
  if (!ssh && publicSsh) throw new UsageFailure("--public-ssh names a door that --ssh-host turns off.");
  if (!web && publicUrl) throw new UsageFailure("--public-url names a door that --web-host turns off.");
  return { ssh, web };
}

/** Returns the port, which the system picks if asked for 0. */
export async function listen(server: Server, host: string, port: number, option: string): Promise<number> {
  try {
    await once(server.listen({ host, port, backlog: 4096 }), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const code = errorCode(error);
    if (code === "EADDRINUSE")
      throw new Failure(`Port ${port} is taken; stop what uses it, or choose another with ${option}.`);
    if (code === "EACCES") throw new Failure(`Port ${port} needs privileges; choose one above 1023 with ${option}.`);
    const cause = ["EADDRNOTAVAIL", "ENOTFOUND", "EAI_AGAIN"].includes(code ?? "")
      ? "it is no address of this machine"
      : causeOf(error);
    throw new Failure(`Cannot listen on ${host}: ${cause}.`);
  }
}

export function urlOf(host: string, port: number): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}/`;
}

/** The public address of each transport, given the ports that are listened on. */
export function publicAddresses(
  options: ServeOptions,
  sshPort: number | undefined,
  webPort: number | undefined,
): { readonly endpoint: Endpoint | undefined; readonly url: string | undefined } {
  const { host, sshHost = host, webHost = host, publicSsh, publicUrl } = options;
  const endpoint = (port: number): Endpoint => ({ host: publicUrl?.hostname ?? reachableAddress(sshHost), port });
  return {
    endpoint: sshPort === undefined ? undefined : (publicSsh ?? endpoint(sshPort)),
    url: webPort === undefined ? undefined : (publicUrl?.href ?? urlOf(reachableAddress(webHost), webPort)),
  };
}

/** Whether the host may have forgotten --host. A host who gave a transport's address or a public address has not. */
export function isLoopbackOnly({ host, sshHost, webHost, publicSsh, publicUrl }: ServeOptions): boolean {
  const named = [sshHost, webHost, publicSsh, publicUrl].some((given) => given && given !== "off");
  return !named && /^(127\.|::1$|localhost$)/.test(host);
}
