// A loopback stand-in for the Messages API: a model that makes a fixed list of tool calls.
import { json } from "node:stream/consumers";
import { listen } from "./loopback-server.js";

const toolResults = ({ messages }) =>
  messages.flatMap(({ content }) => content).filter((block) => block.type === "tool_result");

const resultText = ({ content }) => (typeof content === "string" ? content : content[0].text);

function turn(model, step, call, answer) {
  const [content_block, delta, stop_reason] = call
    ? [
        { type: "tool_use", id: `toolu_${step}`, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
        "tool_use",
      ]
    : [{ type: "text", text: "" }, { type: "text_delta", text: answer }, "end_turn"];
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${step}`, type: "message", role: "assistant", model, usage };
  return [
    { type: "message_start", message: { ...message, content: [] } },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ];
}

/** `calls` are `{name, input}`, one a turn; after the last, the model says `answer`. */
export async function startModel(calls, answer = "Done.") {
  const requests = [];
  const server = await listen(async (request, response) => {
    if (request.method !== "POST" || request.url.split("?")[0] !== "/v1/messages") {
      response.writeHead(404).end();
      return;
    }
    const body = await json(request);
    requests.push(body);
    const step = toolResults(body).length;
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    for (const event of turn(body.model, step, calls[step], answer)) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  return {
    ...server,
    requests,
    /** What the model was shown as the result of each call. */
    results: () =>
      toolResults(requests.at(-1)).map((block) => ({
        text: resultText(block),
        isError: block.is_error === true,
      })),
  };
}
