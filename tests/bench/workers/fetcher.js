// The floor under a first request: it fetches the URLs that it is sent, and reads their bodies.
export default {
  async fetch(request) {
    await Promise.all((await request.json()).map(async (url) => (await fetch(url)).arrayBuffer()));
    return new Response();
  },
};
