"""Each provider's wire format, and the rules by which it refuses a request.

`check` raises AssertionError for a request that the provider would answer with status 400.
"""

import base64
import json
import re

from attrs import frozen

INPUT_TOKENS, CACHED_TOKENS, OUTPUT_TOKENS = 1000, 600, 50
PIECE = 5


@frozen
class Call:
    arguments: str
    """As the model spelled them, so not always JSON."""
    id: str | None = "auto"
    name: str = "submit_program"


@frozen
class Say:
    """One scripted reply."""

    calls: tuple[Call, ...] = ()
    text: str = ""
    thought: str = ""
    ending: str = "normal"
    """`normal`, `length` or `filter`."""


def call(program, **fields):
    return Call(json.dumps({"program": program}), **fields)


def submit(*programs, **fields):
    return Say(tuple(map(call, programs)), **fields)


def pieces(text):
    """Cuts a text as a stream does, with no regard for words or escapes."""
    return [text[start : start + PIECE] for start in range(0, len(text), PIECE)]


def decoded(arguments):
    try:
        return json.loads(arguments)
    except ValueError:
        return {}


class Dialect:
    """`answer` gives the body of a whole reply, and `stream` gives the same reply as events."""

    stream_type = "text/event-stream"

    def __init__(self):
        self.signed = {}
        self.signature_of_call = {}
        self.serial = 0

    def fresh(self, prefix):
        self.serial += 1
        return f"{prefix}{self.serial:08}"

    def sign(self, say):
        """Gives the calls their ids, and remembers which signature must come back with them."""
        signature = base64.b64encode(self.fresh("sig").encode()).decode() if say.thought else None
        ids = [self.fresh("call_") if c.id == "auto" else c.id for c in say.calls]
        if signature:
            self.signed[signature] = say.thought
            self.signature_of_call.update(dict.fromkeys(ids[:1], signature))
        return signature, list(zip(ids, say.calls, strict=True))

    def history(self, body):
        return body["messages"]

    def tools(self, body):
        return [tool["name"] for tool in body.get("tools", ())]

    def streams(self, path, body):
        return bool(body.get("stream"))

    def serves(self, path):
        return path == self.path

    def frame(self, event):
        """One event of a stream, as it goes on the wire."""
        name = f"event: {event['type']}\n" if isinstance(event, dict) and "type" in event else ""
        return f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode()

    def forced(self, body):
        return body["tool_choice"] == "required"

    def error(self, status, message):
        return {"error": {"message": message, "type": "invalid_request_error", "code": None}}


class Anthropic(Dialect):
    model, prefix, path = "anthropic:claude-sonnet-4-6", "", "/v1/messages"
    key_header = "x-api-key"

    def forced(self, body):
        return body["tool_choice"]["type"] == "any"

    def error(self, status, message):
        kind = {429: "rate_limit_error", 529: "overloaded_error"}.get(status, "api_error")
        return {"type": "error", "error": {"type": kind, "message": message}}

    def check(self, body):
        messages = body["messages"]
        assert body["max_tokens"] > body.get("thinking", {}).get("budget_tokens", 0)
        assert not (body.get("thinking", {}).get("type") == "enabled" and self.forced(body))
        assert messages[0]["role"] == messages[-1]["role"] == "user"
        assert json.dumps(body).count('"cache_control"') <= 4
        waiting, ids = [], []
        for message in messages:
            blocks = message["content"]
            assert blocks, "a message is empty"
            assert blocks[-1]["type"] != "thinking", "a message ends in reasoning"
            assert [block.get("tool_use_id") for block in blocks[: len(waiting)]] == waiting
            assert sum(block["type"] == "tool_result" for block in blocks) == len(waiting)
            waiting = [block["id"] for block in blocks if block["type"] == "tool_use"]
            ids += waiting
            for block in blocks:
                assert block.get("text", "-").strip(), "a text block is blank"
                assert isinstance(block.get("input", {}), dict)
                if block["type"] == "thinking":
                    assert self.signed.get(block["signature"]) == block["thinking"]
            if waiting and waiting[0] in self.signature_of_call:
                assert blocks[0].get("signature") == self.signature_of_call[waiting[0]]
        assert len(set(ids)) == len(ids)
        assert all(re.fullmatch(r"[a-zA-Z0-9_-]+", call_id) for call_id in ids)

    def answer(self, say, body):
        signature, calls = self.sign(say)
        blocks = []
        if signature:
            blocks.append({"type": "thinking", "thinking": say.thought, "signature": signature})
        if say.text:
            blocks.append({"type": "text", "text": say.text})
        for call_id, c in calls:
            use = {"type": "tool_use", "id": call_id or "", "name": c.name}
            blocks.append({**use, "input": decoded(c.arguments)})
        normal = "tool_use" if calls else "end_turn"
        ending = {"length": "max_tokens", "filter": "refusal"}.get(say.ending, normal)
        usage = {
            "input_tokens": INPUT_TOKENS - CACHED_TOKENS - 100,
            "cache_read_input_tokens": CACHED_TOKENS,
            "cache_creation_input_tokens": 100,
            "output_tokens": OUTPUT_TOKENS,
        }
        message = {"id": self.fresh("msg_"), "type": "message", "role": "assistant"}
        message |= {"model": body["model"], "usage": usage}
        return {**message, "content": blocks, "stop_reason": ending}

    def stream(self, say, body):
        message = self.answer(say, body)
        blocks, ending = message.pop("content"), {"stop_reason": message.pop("stop_reason")}
        events = [{"type": "message_start", "message": {**message, "content": []}}]
        spellings = iter(c.arguments for c in say.calls)
        for index, block in enumerate(blocks):
            if (kind := block["type"]) == "tool_use":
                start = {**block, "input": {}}
                written = pieces(next(spellings))
                deltas = [{"type": "input_json_delta", "partial_json": p} for p in written]
            else:
                start = dict.fromkeys(block, "") | {"type": kind}
                deltas = [{"type": f"{kind}_delta", kind: p} for p in pieces(block[kind])]
            if kind == "thinking":
                deltas.append({"type": "signature_delta", "signature": block["signature"]})
            events.append({"type": "content_block_start", "index": index, "content_block": start})
            events += [{"type": "content_block_delta", "index": index, "delta": d} for d in deltas]
            events.append({"type": "content_block_stop", "index": index})
        events.append({"type": "message_delta", "delta": ending, "usage": message["usage"]})
        return [*events, {"type": "message_stop"}]


class Responses(Dialect):
    model, prefix, path = "openai:gpt-5.6", "/v1", "/v1/responses"
    key_header = "authorization"

    def history(self, body):
        return body["input"]

    def check(self, body):
        items = body["input"]
        assert body["store"] is False and "reasoning.encrypted_content" in body["include"]
        waiting, ids, signature = [], [], None
        for item, following in zip(items, [*items[1:], {}], strict=True):
            match item.get("type", "message"):
                case "reasoning":
                    signature = item["encrypted_content"]
                    assert self.signed.get(signature) == item["summary"][0]["text"]
                    assert following.get("role", following["type"]) in (
                        "assistant",
                        "function_call",
                    )
                case "function_call":
                    assert self.signature_of_call.get(item["call_id"], signature) == signature
                    assert 0 < len(item["call_id"]) <= 64
                    assert (item.get("id") or "fc").startswith("fc")
                    waiting.append(item["call_id"])
                    ids.append(item["call_id"])
                case "function_call_output":
                    assert waiting and waiting.pop(0) == item["call_id"]
                case "message":
                    assert item["role"] == "assistant" or not waiting
        assert not waiting and len(set(ids)) == len(ids)

    def answer(self, say, body):
        signature, calls = self.sign(say)
        output = []
        if signature:
            summary = [{"type": "summary_text", "text": say.thought}]
            reasoning = {"type": "reasoning", "id": self.fresh("rs_"), "summary": summary}
            output.append({**reasoning, "encrypted_content": signature})
        if say.text:
            content = [{"type": "output_text", "text": say.text, "annotations": []}]
            message = {"type": "message", "id": self.fresh("msg_"), "role": "assistant"}
            output.append({**message, "status": "completed", "content": content})
        for call_id, c in calls:
            item = {"type": "function_call", "id": self.fresh("fc_"), "call_id": call_id or ""}
            output.append({**item, "name": c.name, "arguments": c.arguments})
        reason = {"length": "max_output_tokens", "filter": "content_filter"}.get(say.ending)
        return {
            "id": self.fresh("resp_"),
            "object": "response",
            "created_at": 1_790_000_000,
            "model": body["model"],
            "status": "incomplete" if reason else "completed",
            "incomplete_details": reason and {"reason": reason},
            "output": output,
            "usage": {
                "input_tokens": INPUT_TOKENS,
                "input_tokens_details": {"cached_tokens": CACHED_TOKENS},
                "output_tokens": OUTPUT_TOKENS,
                "output_tokens_details": {"reasoning_tokens": 0},
                "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
            },
        }

    def stream(self, say, body):
        response = self.answer(say, body)
        begun = {**response, "status": "in_progress", "output": [], "usage": None}
        events = [("created", {"response": {**begun, "incomplete_details": None}})]
        for index, item in enumerate(response["output"]):
            place = {"item_id": item["id"], "output_index": index}
            if item["type"] == "reasoning":
                kind, text, blank = "reasoning_summary_text", say.thought, {"summary": []}
                place["summary_index"] = 0
            elif item["type"] == "message":
                kind, text, blank = "output_text", say.text, {"content": []}
                place["content_index"] = 0
            else:
                kind, text, blank = "function_call_arguments", item["arguments"], {"arguments": ""}
            events.append(("output_item.added", {"output_index": index, "item": item | blank}))
            events += [(f"{kind}.delta", {**place, "delta": piece}) for piece in pieces(text)]
            events.append(("output_item.done", {"output_index": index, "item": item}))
        events.append((response["status"], {"response": response}))
        return [
            {"type": f"response.{kind}", "sequence_number": number, **fields}
            for number, (kind, fields) in enumerate(events)
        ]


class Gemini(Dialect):
    model, prefix = "google:gemini-3.8-flash", ""
    path = "/v1beta/models/gemini-3.8-flash:generateContent"
    key_header = "x-goog-api-key"
    UNSIGNED = base64.b64encode(b"skip_thought_signature_validator").decode()

    def history(self, body):
        return body["contents"]

    def tools(self, body):
        return [f["name"] for tool in body.get("tools", ()) for f in tool["functionDeclarations"]]

    def streams(self, path, body):
        return path.endswith(":streamGenerateContent")

    def serves(self, path):
        return path.replace(":streamG", ":g") == self.path

    def forced(self, body):
        return body["toolConfig"]["functionCallingConfig"]["mode"] == "ANY"

    def error(self, status, message):
        names = {400: "INVALID_ARGUMENT", 401: "UNAUTHENTICATED", 429: "RESOURCE_EXHAUSTED"}
        names[403] = "PERMISSION_DENIED"
        name = names.get(status, "UNAVAILABLE")
        return {"error": {"code": status, "message": message, "status": name}}

    def check(self, body):
        contents = body["contents"]
        assert contents[0]["role"] == contents[-1]["role"] == "user"
        waiting, previous = [], None
        for content in contents:
            parts = content["parts"]
            assert parts, "a turn is empty"
            answered = [p["functionResponse"]["name"] for p in parts if "functionResponse" in p]
            assert answered == waiting
            calls = [part for part in parts if "functionCall" in part]
            waiting = [part["functionCall"]["name"] for part in calls]
            if calls:
                assert previous == "user"
                expected = self.signature_of_call.get(calls[0]["functionCall"]["id"])
                assert calls[0]["thoughtSignature"] == (expected or self.UNSIGNED)
            for part in parts:
                assert part.get("thoughtSignature", self.UNSIGNED) in (self.UNSIGNED, *self.signed)
            previous = content["role"]

    def answer(self, say, body):
        signature, calls = self.sign(say)
        parts = [{"text": say.thought, "thought": True}] if signature else []
        if say.text:
            parts.append({"text": say.text})
        for call_id, c in calls:
            function = {"name": c.name, "args": decoded(c.arguments), "id": call_id}
            parts.append({"functionCall": function})
        if signature:
            parts[-(len(calls) or 1)]["thoughtSignature"] = signature
        ending = {"length": "MAX_TOKENS", "filter": "SAFETY"}.get(say.ending, "STOP")
        return {
            "candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": ending}],
            "modelVersion": "gemini-3.8-flash",
            "usageMetadata": {
                "promptTokenCount": INPUT_TOKENS,
                "cachedContentTokenCount": CACHED_TOKENS,
                "candidatesTokenCount": OUTPUT_TOKENS,
            },
        }

    def stream(self, say, body):
        """Gemini sends text in pieces, and each call whole."""
        answer = self.answer(say, body)
        (candidate,) = answer["candidates"]
        events = []
        for part in candidate["content"]["parts"]:
            cut = [{"text": p, "thought": "thought" in part} for p in pieces(part.get("text", ""))]
            for piece in [*cut[:-1], part | (cut[-1] if cut else {})]:
                content = {"role": "model", "parts": [piece]}
                events.append({**answer, "candidates": [{"content": content}]})
        candidate["content"]["parts"] = [{"text": ""}]
        return [*events, answer]


class Chat(Dialect):
    model, prefix, path = "qwen3:8b", "/v1", "/v1/chat/completions"
    key_header = "authorization"

    def check(self, body):
        messages = body["messages"]
        assert [message["role"] for message in messages[:2]] == ["system", "user"]
        assert messages[-1]["role"] in ("user", "tool")
        waiting, ids = [], []
        for message in messages:
            if message["role"] == "tool":
                assert waiting and waiting.pop(0) == message["tool_call_id"]
                assert "image_url" not in json.dumps(message["content"])
                continue
            assert not waiting, "a call has no result"
            assert message["content"] or message.get("tool_calls"), "a message is empty"
            for tool_call in message.get("tool_calls", ()):
                assert isinstance(json.loads(tool_call["function"]["arguments"]), dict)
                assert 0 < len(tool_call["id"]) <= 40
                waiting.append(tool_call["id"])
            ids += waiting
            if waiting and (signature := self.signature_of_call.get(waiting[0])):
                assert self.reasoning(signature).items() <= message.items()
        assert not waiting and len(set(ids)) == len(ids)

    def tools(self, body):
        return [tool["function"]["name"] for tool in body.get("tools", ())]

    def reasoning(self, signature):
        return {"reasoning_content": self.signed[signature]}

    def reasoning_deltas(self, message):
        return [{"reasoning_content": p} for p in pieces(message.get("reasoning_content", ""))]

    def stream(self, say, body):
        answer = self.answer(say, body) | {"object": "chat.completion.chunk"}
        (choice,), usage = answer.pop("choices"), answer.pop("usage")
        message = choice.pop("message")
        deltas = [{"role": "assistant"}, *self.reasoning_deltas(message)]
        deltas += [{"content": piece} for piece in pieces(say.text)]
        for index, whole in enumerate(message.get("tool_calls", ())):
            function = whole["function"]
            calls = [{**whole, "function": {**function, "arguments": ""}}]
            calls += [{"function": {"arguments": p}} for p in pieces(function["arguments"])]
            deltas += [{"tool_calls": [{"index": index, **piece}]} for piece in calls]
        choices = [{"index": 0, "delta": delta, "finish_reason": None} for delta in deltas]
        chunks = [{**answer, "choices": [each]} for each in (*choices, {**choice, "delta": {}})]
        return [*chunks, {**answer, "choices": [], "usage": usage}, "[DONE]"]

    def answer(self, say, body):
        signature, calls = self.sign(say)
        message = {"role": "assistant", "content": say.text or None}
        message |= self.reasoning(signature) if signature else {}
        for call_id, c in calls:
            function = {"name": c.name, "arguments": c.arguments}
            tool_call = {"type": "function", "function": function}
            tool_call |= {} if call_id is None else {"id": call_id}
            message.setdefault("tool_calls", []).append(tool_call)
        normal = "tool_calls" if calls else "stop"
        ending = {"length": "length", "filter": "content_filter"}.get(say.ending, normal)
        return {
            "id": self.fresh("chatcmpl-"),
            "object": "chat.completion",
            "created": 1_790_000_000,
            "model": body["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": ending}],
            "usage": {
                "prompt_tokens": INPUT_TOKENS,
                "prompt_tokens_details": {"cached_tokens": CACHED_TOKENS},
                "completion_tokens": OUTPUT_TOKENS,
                "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
            },
        }


class OpenRouter(Chat):
    model = "openrouter:anthropic/claude-sonnet-4.6"
    prefix, path = "/api/v1", "/api/v1/chat/completions"

    def error(self, status, message):
        return {"error": {"code": status, "message": message}}

    def reasoning(self, signature):
        detail = {"type": "reasoning.text", "id": None, "format": "anthropic-claude-v1", "index": 0}
        detail |= {"text": self.signed[signature], "signature": signature}
        return {"reasoning_details": [detail]}

    def reasoning_deltas(self, message):
        details = []
        for detail in message.get("reasoning_details", ()):
            details += [{**detail, "text": p, "signature": None} for p in pieces(detail["text"])]
            details.append({**detail, "text": ""})
        return [{"reasoning_details": [detail]} for detail in details]

    def answer(self, say, body):
        answer = super().answer(say, body)
        answer["choices"][0]["native_finish_reason"] = answer["choices"][0]["finish_reason"]
        return {**answer, "provider": "Anthropic", "usage": {**answer["usage"], "cost": 0.0125}}


DIALECTS = (Anthropic, Responses, Gemini, OpenRouter, Chat)
