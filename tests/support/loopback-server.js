// An HTTP server on a free loopback port, for the mocks.
import { once } from "node:events";
import { createServer } from "node:http";

export async function listen(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    async stop() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
