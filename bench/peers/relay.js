// The floor: Socket.IO passing each move on to its room, with no rules and no storage.
const { createServer } = require("node:http");
const { Server } = require("socket.io");

const http = createServer();
new Server(http).on("connection", (socket) => {
  socket.on("join", ({ room }, reply) => {
    socket.data.room = room;
    socket.join(room);
    reply({ ok: true });
  });
  socket.on("letter", (move, reply) => {
    socket.nsp.to(socket.data.room).emit("update", move);
    reply({ ok: true });
  });
});

const [host, port] = process.argv.slice(2);
http.listen(Number(port), host);
