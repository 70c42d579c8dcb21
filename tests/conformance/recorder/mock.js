// A stand-in for a model's API. It keeps every request, asks once to read a file, and then says that it is done.

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** @typedef {{ name: string, input: object }} Call */
/** @typedef {{ name?: string, function?: { name: string } }} Tool */

/** @param {Call | undefined} call */
function anthropicEvents(call) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const block = call ? { type: "tool_use", id: "toolu_1", name: call.name, input: {} } : { type: "text", text: "" };
  const delta = call
    ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
    : { type: "text_delta", text: "done" };
  const events = [
    { type: "message_start", message: { id: "msg_1", type: "message", role: "assistant", content: [], usage } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}

/**
 * @param {Call | undefined} call
 * @param {boolean} isStreamed
 */
function chatCompletion(call, isStreamed) {
  const asked = call && { name: call.name, arguments: JSON.stringify(call.input) };
  const message = call
    ? { role: "assistant", content: null, tool_calls: [{ index: 0, id: "call_1", type: "function", function: asked }] }
    : { role: "assistant", content: "done" };
  const finish_reason = call ? "tool_calls" : "stop";
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  /** @type {(object: string, choice: object) => string} */
  const reply = (object, choice) =>
    JSON.stringify({ id: "1", object, created: 0, model: "mock", usage, choices: [{ index: 0, ...choice }] });
  if (!isStreamed) return reply("chat.completion", { message, finish_reason });
  const chunks = [{ delta: message }, { delta: {}, finish_reason }].map((each) => reply("chat.completion.chunk", each));
  return [...chunks, "[DONE]"].map((chunk) => `data: ${chunk}\n\n`).join("");
}

/**
 * Runs `session` with the mock's address, and returns all that the agent sent. `read` is the tool call to play.
 * @param {Call} read
 * @param {(address: string) => Promise<unknown>} session
 */
export async function withMock(read, session) {
  /** @type {string[]} */
  const requests = [];
  let hasAsked = false;
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const { url = "" } = request;
    const isAnthropic = /\/messages(\?|$)/.test(url);
    if (!isAnthropic && !url.endsWith("/chat/completions")) return response.writeHead(404).end("{}");
    requests.push(body);
    /** @type {{ tools?: Tool[], stream: boolean }} */
    const { tools = [], stream } = JSON.parse(body);
    const canRead = tools.some((tool) => (tool.name ?? tool.function?.name) === read.name);
    const call = canRead && !hasAsked ? read : undefined;
    hasAsked ||= canRead;
    response.writeHead(200, { "content-type": stream ? "text/event-stream" : "application/json" });
    response.end(isAnthropic ? anthropicEvents(call) : chatCompletion(call, stream));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  try {
    await session(`http://127.0.0.1:${port}`);
  } finally {
    server.closeAllConnections();
    server.close();
  }
  if (!hasAsked) throw new Error(`the agent never offered the tool ${read.name}`);
  return requests.join("\n");
}
