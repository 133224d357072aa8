"""Providers' own protocols on loopback. Each thinks and calls a tool at first, and answers in words after a result."""

import json

from aiohttp import web

THOUGHT, SIGNATURE, ANSWER = "I should look.", "c2lnbmVk", "Nothing on otters."
TOOL, ARGUMENTS = "search_past_conversations", {"keywords": ["otter"]}


class Providers:
    def __init__(self):
        self.requests, self.paths, self.reports_usage = [], [], True
        self.app = web.Application()
        self.app.router.add_post("/{path:.*}", self._answer)

    async def _answer(self, request):
        self.requests.append(body := await request.json())
        self.paths.append(request.path)
        calls = len(self.requests) == 1
        if request.path.endswith("/api/chat"):
            return web.Response(text="".join(f"{json.dumps(line)}\n" for line in _ollama(calls)))
        protocols = {"/messages": _anthropic, "GenerateContent": _gemini, "/responses": _responses, "": self._openai}
        speak = next(speak for ending, speak in protocols.items() if request.path.endswith(ending))
        events = [
            (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}\n\n"
            for event in speak(body, calls)
        ]
        return web.Response(text="".join(events), content_type="text/event-stream")

    def _openai(self, body, calls):
        call = {
            "index": 0,
            "id": "c1",
            "type": "function",
            "function": {"name": TOOL, "arguments": json.dumps(ARGUMENTS)},
        }
        details = [{"type": "reasoning.encrypted", "data": SIGNATURE, "index": 0}]
        routed = {"reasoning": THOUGHT, "reasoning_details": details}
        thinking = routed if "google" in body["model"] else {"reasoning_content": THOUGHT}
        deltas = [{"role": "assistant", **thinking}, {"tool_calls": [call]}] if calls else [{"content": ANSWER}]
        choices = [{"delta": delta} for delta in deltas]
        choices.append({"delta": {}, "finish_reason": "tool_calls" if calls else "stop"})
        head = {"id": "1", "created": 1, "model": body["model"], "object": "chat.completion.chunk"}
        yield from (head | {"choices": [{"index": 0} | choice]} for choice in choices)
        if self.reports_usage:
            yield head | {
                "choices": [],
                "usage": {"prompt_tokens": 900, "completion_tokens": 100, "total_tokens": 1000},
            }


def _anthropic(body, calls):
    message = {"id": "1", "type": "message", "role": "assistant", "model": body["model"], "content": []}
    yield {"type": "message_start", "message": message | {"usage": {"input_tokens": 900, "output_tokens": 1}}}
    thinking = [{"type": "thinking_delta", "thinking": THOUGHT}, {"type": "signature_delta", "signature": SIGNATURE}]
    arguments = [{"type": "input_json_delta", "partial_json": json.dumps(ARGUMENTS)}]
    calling = [
        ({"type": "thinking", "thinking": ""}, thinking),
        ({"type": "tool_use", "id": "c1", "name": TOOL, "input": {}}, arguments),
    ]
    saying = [({"type": "text", "text": ""}, [{"type": "text_delta", "text": ANSWER}])]
    for index, (block, deltas) in enumerate(calling if calls else saying):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
        yield {"type": "content_block_stop", "index": index}
    end = {"stop_reason": "tool_use" if calls else "end_turn"}
    yield {"type": "message_delta", "delta": end, "usage": {"output_tokens": 100}}
    yield {"type": "message_stop"}


def _gemini(body, calls):
    part = (
        {"functionCall": {"name": TOOL, "args": ARGUMENTS}, "thoughtSignature": SIGNATURE}
        if calls
        else {"text": ANSWER}
    )
    usage = {"promptTokenCount": 900, "candidatesTokenCount": 100, "totalTokenCount": 1000}
    yield {
        "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}],
        "usageMetadata": usage,
    }


def _responses(body, calls):
    response = {"id": "r1", "object": "response", "created_at": 1, "model": body["model"], "output": []}
    yield {"type": "response.created", "response": response | {"status": "in_progress"}}
    if calls:
        call = {
            "type": "function_call",
            "id": "fc_1",
            "call_id": "c1",
            "name": TOOL,
            "arguments": json.dumps(ARGUMENTS),
        }
        output = [{"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": SIGNATURE}, call]
        yield {"type": "response.output_item.added", "output_index": 1, "item": call | {"arguments": ""}}
        yield {
            "type": "response.function_call_arguments.delta",
            "output_index": 1,
            "item_id": "fc_1",
            "delta": call["arguments"],
        }
    else:
        content = [{"type": "output_text", "text": ANSWER, "annotations": []}]
        output = [{"type": "message", "id": "m1", "role": "assistant", "status": "completed", "content": content}]
        yield {
            "type": "response.output_text.delta",
            "output_index": 0,
            "content_index": 0,
            "item_id": "m1",
            "delta": ANSWER,
        }
    usage = {"input_tokens": 900, "output_tokens": 100, "total_tokens": 1000}
    yield {
        "type": "response.completed",
        "response": response | {"status": "completed", "output": output, "usage": usage},
    }


def _ollama(calls):
    calling = {"content": "", "thinking": THOUGHT, "tool_calls": [{"function": {"name": TOOL, "arguments": ARGUMENTS}}]}
    head = {"model": "qwen3", "created_at": "2026-03-11T10:00:00Z"}
    yield head | {"message": {"role": "assistant"} | (calling if calls else {"content": ANSWER}), "done": False}
    end = {"done": True, "done_reason": "stop", "prompt_eval_count": 900, "eval_count": 100}
    yield head | {"message": {"role": "assistant", "content": ""}} | end
