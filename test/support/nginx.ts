import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, scratch, start } from "./commands.ts";
import { startRelay } from "./server.ts";

/** The reverse proxy of docs/hosting.md, on a Unix socket behind a relay, cutting idle links after 25 seconds. */
export async function startNginx(server) {
  const folder = scratch();
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${folder};`)
    .join(" ");
  const configuration = `daemon off; master_process off; pid ${folder}/pid; events {} http { access_log off; ${temporary}
    server { listen unix:${folder}/socket; location /arcade/ {
      proxy_pass ${server.url}; proxy_http_version 1.1; proxy_read_timeout 25s;
      proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade; proxy_set_header Host $http_host;
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for; proxy_set_header X-Forwarded-Proto $scheme; } } }`;
  writeFileSync(join(folder, "nginx.conf"), configuration);
  const nginx = start("nginx", ["-e", "stderr", "-c", join(folder, "nginx.conf")]);
  const url = `http://127.0.0.1:${(await startRelay(join(folder, "socket"))).port}/arcade/`;
  await Promise.race([nginx.exited, eventually(async () => (await fetch(`${url}healthz`).catch(() => undefined))?.ok)]);
  return { ...nginx, url };
}
