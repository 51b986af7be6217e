"""Jobs for real workers to misbehave on."""

import os
import threading
import time

from duelhall_server.bots.jobs import Job


class Report(Job, frozen=True):
    def run(self, budget):
        return time.monotonic(), budget.seconds


class ReadInput(Job, frozen=True):
    def run(self, budget):
        return os.read(0, 1)


class Crash(Job, frozen=True):
    def run(self, budget):
        os._exit(1)


class Hang(Job, frozen=True):
    def run(self, budget):
        threading.Event().wait()
