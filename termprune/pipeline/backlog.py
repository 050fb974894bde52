"""The raw output that the agent has not been given, kept in case it has to pass through unpruned."""

from collections import deque

MAX_BYTES = 16 << 20


class Backlog:
    """Holds the newest `MAX_BYTES` of an output, and says where the rest went."""

    def __init__(self) -> None:
        self._blocks: deque[bytes] = deque()
        self._size = 0
        self._dropped = 0

    def add(self, block: bytes) -> None:
        self._blocks.append(block)
        self._size += len(block)
        while self._size - len(self._blocks[0]) >= MAX_BYTES:
            oldest = self._blocks.popleft()
            self._size -= len(oldest)
            self._dropped += len(oldest)

    def peek(self, call_id: str) -> bytes:
        """Returns the output. `call_id` names the stored copy, and is empty if there is none."""
        remedy = f"termprune show {call_id} FROM-TO" if call_id else "they could not be stored"
        remark = f"[{self._dropped} earlier bytes omitted: {remedy}]\n" if self._dropped else ""
        return b"".join([remark.encode(), *self._blocks])

    def take(self, call_id: str) -> bytes:
        """Returns the output, as `peek` does, and forgets it."""
        data = self.peek(call_id)
        self._blocks.clear()
        self._size = self._dropped = 0
        return data
