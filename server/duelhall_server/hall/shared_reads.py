"""Those who ask the same kind of thing at the same time share one read of the store."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from sqlalchemy import Connection

from duelhall_server.hall.tasks import Tasks
from duelhall_server.store.database import Database

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")
MOST_A_READ = 200


class SharedRead(Generic[Asked, Answer]):
    def __init__(
        self, database: Database, tasks: Tasks, read: Callable[[Connection, list[Asked]], list[Answer]]
    ) -> None:
        self._database, self._tasks, self._read = database, tasks, read
        self._waiting: list[tuple[Asked, asyncio.Future[Answer]]] = []

    def ask(self, asked: Asked) -> asyncio.Future[Answer]:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((asked, answer))
        if len(self._waiting) == 1:
            self._tasks.spawn(self._read_all())
        return answer

    async def _read_all(self) -> None:
        while batch := self._waiting[:MOST_A_READ]:
            try:
                results = await self._database.read(self._read, [asked for asked, _ in batch])
                for (_, answer), result in zip(batch, results, strict=True):
                    if not answer.done():
                        answer.set_result(result)
            except Exception as error:
                for _, answer in batch:
                    if not answer.done():
                        answer.set_exception(error)
            del self._waiting[: len(batch)]
