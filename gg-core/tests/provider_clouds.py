"""The dialects of Ollama and of the three clouds."""

import json
import struct
import zlib

from provider_dialects import (
    CACHED_TOKENS,
    INPUT_TOKENS,
    OUTPUT_TOKENS,
    Anthropic,
    Chat,
    Dialect,
    Gemini,
    Responses,
    decoded,
    pieces,
)

VERTEX = "projects/made-up/locations/global/publishers"


class Ollama(Chat):
    model = "ollama:qwen3:8b"

    def reasoning(self, signature):
        return {"reasoning": self.signed[signature]}

    def reasoning_deltas(self, message):
        return [{"reasoning": piece} for piece in pieces(message.get("reasoning", ""))]


class Azure(Responses):
    model, prefix, path = "azure:gpt-6.1-sol", "", "/openai/v1/responses"
    key_header = "api-key"


class VertexGemini(Gemini):
    model, key_header = "vertex:gemini-3.8-flash", "authorization"
    path = f"/v1beta1/{VERTEX}/google/models/gemini-3.8-flash:generateContent"


class VertexClaude(Anthropic):
    model, key_header = "vertex:claude-sonnet-4-6", "authorization"
    path = f"/v1/{VERTEX}/anthropic/models/claude-sonnet-4-6:rawPredict"

    def serves(self, path):
        return path.replace(":streamR", ":r") == self.path

    def check(self, body):
        assert "model" not in body and body["anthropic_version"]
        super().check(body)

    def answer(self, say, body):
        return super().answer(say, {"model": "claude-sonnet-4-6"})


class Bedrock(Dialect):
    model, prefix = "bedrock:global.anthropic.claude-sonnet-4-6", ""
    path = "/model/global.anthropic.claude-sonnet-4-6/converse"
    key_header, stream_type = "authorization", "application/vnd.amazon.eventstream"

    def serves(self, path):
        return path.removesuffix("-stream") == self.path

    def streams(self, path, body):
        return path.endswith("-stream")

    def tools(self, body):
        tools = body.get("toolConfig", {}).get("tools", ())
        return [tool["toolSpec"]["name"] for tool in tools if "toolSpec" in tool]

    def forced(self, body):
        return "auto" not in body["toolConfig"].get("toolChoice", {"auto": {}})

    def error(self, status, message):
        return {"message": message}

    def check(self, body):
        roles = [message["role"] for message in body["messages"]]
        assert roles == ["user", "assistant"] * (len(roles) // 2) + ["user"]
        assert json.dumps(body).count('"cachePoint"') <= 4
        waiting = []
        for message in body["messages"]:
            blocks = message["content"]
            assert blocks, "a message is empty"
            assert [b["toolResult"]["toolUseId"] for b in blocks if "toolResult" in b] == waiting
            waiting = [block["toolUse"]["toolUseId"] for block in blocks if "toolUse" in block]
            assert all(block.get("text", "-").strip() for block in blocks), "a text is blank"
            if waiting and (signature := self.signature_of_call.get(waiting[0])):
                thought = {"text": self.signed[signature], "signature": signature}
                assert blocks[0]["reasoningContent"]["reasoningText"] == thought

    def answer(self, say, body):
        signature, calls = self.sign(say)
        thought = {"reasoningText": {"text": say.thought, "signature": signature}}
        blocks = [{"reasoningContent": thought}] if signature else []
        blocks += [{"text": say.text}] if say.text else []
        for call_id, c in calls:
            use = {"toolUseId": call_id or "", "name": c.name, "input": decoded(c.arguments)}
            blocks.append({"toolUse": use})
        normal = "tool_use" if calls else "end_turn"
        return {
            "output": {"message": {"role": "assistant", "content": blocks}},
            "stopReason": {"length": "max_tokens", "filter": "content_filtered"}.get(
                say.ending, normal
            ),
            "usage": {
                "inputTokens": INPUT_TOKENS - CACHED_TOKENS,
                "cacheReadInputTokens": CACHED_TOKENS,
                "outputTokens": OUTPUT_TOKENS,
                "totalTokens": INPUT_TOKENS + OUTPUT_TOKENS,
            },
        }

    def stream(self, say, body):
        answer = self.answer(say, body)
        events = [{"messageStart": {"role": "assistant"}}]
        spellings = iter(c.arguments for c in say.calls)
        for index, block in enumerate(answer["output"]["message"]["content"]):
            place = {"contentBlockIndex": index}
            if use := block.get("toolUse"):
                start = {"toolUse": {"toolUseId": use["toolUseId"], "name": use["name"]}}
                events.append({"contentBlockStart": {**place, "start": start}})
                deltas = [{"toolUse": {"input": piece}} for piece in pieces(next(spellings))]
            elif "text" in block:
                deltas = [{"text": piece} for piece in pieces(say.text)]
            else:
                signature = block["reasoningContent"]["reasoningText"]["signature"]
                thoughts = [*({"text": p} for p in pieces(say.thought)), {"signature": signature}]
                deltas = [{"reasoningContent": thought} for thought in thoughts]
            events += [{"contentBlockDelta": {**place, "delta": delta}} for delta in deltas]
            events.append({"contentBlockStop": place})
        events.append({"messageStop": {"stopReason": answer["stopReason"]}})
        return [*events, {"metadata": {"usage": answer["usage"]}}]

    def frame(self, event):
        """AWS's framing: two lengths and their checksum, headers, the payload and a checksum."""
        ((kind, payload),) = event.items()
        headers = b""
        for name, value in {":message-type": "event", ":event-type": kind}.items():
            headers += bytes([len(name)]) + name.encode()
            headers += struct.pack(">BH", 7, len(value)) + value.encode()
        data = json.dumps(payload).encode()
        lengths = struct.pack(">II", len(headers) + len(data) + 16, len(headers))
        message = lengths + struct.pack(">I", zlib.crc32(lengths)) + headers + data
        return message + struct.pack(">I", zlib.crc32(message))


CLOUDS = (Ollama, Azure, VertexGemini, VertexClaude, Bedrock)
