// A Worker entry for tests alone: the real Worker, under a clock that a test can move forward.
import worker from "casebook:worker";

export * from "casebook:worker";

const realNow = Date.now;
let aheadMs = 0;
Date.now = () => realNow() + aheadMs;

export default {
  ...worker,
  fetch(request, env, context) {
    const seconds = request.headers.get("X-Advance-Clock-Seconds");
    if (seconds === null) return worker.fetch(request, env, context);
    aheadMs += Number(seconds) * 1000;
    return new Response(null, { status: 204 });
  },
};
