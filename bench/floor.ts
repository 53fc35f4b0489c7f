// The least that a server can do: send each client a ready frame ten times a second, eight clients to a timer, on the
// same beat as the arcade's rooms.
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { WebSocketServer } from "ws";
import { generateKey } from "../src/transports/ssh/host-key.ts";

const [door, size, ssh2Folder] = process.argv.slice(2);
const require = createRequire(import.meta.url);
const ssh2 = require(ssh2Folder);
const { bindingAvailable } = require(`${ssh2Folder}/lib/protocol/crypto.js`);
const frame = Buffer.alloc(Number(size), "x");
let room = [];

function seat(send) {
  if (room.length === 0) {
    const members = room;
    let due = 20 * Math.round(performance.now() / 20);
    const tick = () => {
      for (const member of members) member();
      due += 100;
      setTimeout(tick, Math.ceil(due - performance.now()));
    };
    tick();
  }
  if (room.push(send) === 8) room = [];
}

function sshFloor() {
  const sockets = new Map();
  const algorithms = { cipher: ["aes128-gcm@openssh.com"], compress: ["none"] };
  const ssh = new ssh2.Server({ hostKeys: [generateKey()], algorithms }, (connection, { port }) => {
    const socket = sockets.get(port);
    connection.on("error", () => {}).on("authentication", (login) => login.accept());
    connection.on("session", (accept) =>
      accept()
        .on("pty", (agree) => agree())
        .on("exec", (agree) => {
          const channel = agree().resume();
          seat(() => [socket.cork(), channel.write(frame), socket.uncork()]);
        }),
    );
  });
  return createServer({ noDelay: true }, (socket) => {
    sockets.set(socket.remotePort, socket);
    ssh.injectSocket(socket);
  }).listen(0, "127.0.0.1");
}

function webFloor() {
  const server = new WebSocketServer({ port: 0, host: "127.0.0.1", perMessageDeflate: false });
  return server.on("connection", (socket) => seat(() => socket.send(frame)));
}

const server = door === "SSH" ? sshFloor() : webFloor();
server.on("listening", () => console.log(`port ${server.address().port}, native ${bindingAvailable}`));
