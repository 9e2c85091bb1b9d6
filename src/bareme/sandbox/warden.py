"""A thread that watches one sandbox from outside, whatever the grader is busy with."""

import contextlib
import os
import select
import signal
import socket
import threading
import time

from .faults import Reason
from .gate import Gate
from .lifetime import descendants, send_signal
from .limits import Allowance, Limits
from .meter import Meter

TICK = 0.05
# What an interrupted cell gets in order to stop by itself, and so keep its variables.
GRACE_SECONDS = 0.3


class Warden(threading.Thread):
    """Ends the sandbox when it goes past a limit, and says why in `lost`, or in `fault` if that is ours."""

    def __init__(
        self,
        family: tuple[int, int],
        channel: socket.socket,
        streams: list[int],
        listeners: list[int],
        gate: Gate,
        meter: Meter,
        limits: Limits,
    ) -> None:
        super().__init__(daemon=True)
        self._zygote, self._kernel = family
        self._channel, self._listeners, self._gate, self._meter = channel, listeners, gate, meter
        self._streams = {stream: bytearray() for stream in streams}
        self._stream_room = int(limits.output_kb * 1000)
        self._dismissal, self._dismiss = os.pipe()
        self._lock = threading.Lock()
        self._allowance, self._may_interrupt = Allowance(limits.cell_seconds, limits.sleep_seconds), False
        self.is_awaited = False
        self.interrupted: Reason | None = None
        self.lost: Reason | None = None
        self.fault: Exception | None = None

    def charge_to(self, allowance: Allowance, may_interrupt: bool) -> None:
        with self._lock:
            self._allowance, self._may_interrupt, self.interrupted = allowance, may_interrupt, None

    def printed(self) -> list[str]:
        """What has been written below Python, on standard output and on standard error."""
        with self._lock:
            texts = []
            for stream, kept in self._streams.items():
                self._drain(stream)
                texts.append(kept.decode(errors="replace"))
                kept.clear()
            return texts

    def dismiss(self) -> None:
        os.close(self._dismiss)
        self.join()
        for descriptor in (self._dismissal, *self._streams, *self._listeners):
            os.close(descriptor)

    def run(self) -> None:
        try:
            self._watch()
        except Exception as fault:
            self.fault = fault
        if self.lost or self.fault:
            self._meter.kill_all()
            with contextlib.suppress(OSError):
                self._channel.shutdown(socket.SHUT_RDWR)

    def _watch(self) -> None:
        poller, next_look, spent = select.poll(), time.monotonic() + TICK, 0.0
        for descriptor in (self._dismissal, *self._streams, *self._listeners):
            poller.register(descriptor, select.POLLIN)
        while not self.lost:
            started, ready = time.thread_time(), poller.poll(max(0.0, next_look - time.monotonic()) * 1000)
            with self._lock:
                for descriptor, event in ready:
                    if descriptor == self._dismissal:
                        return
                    if not event & select.POLLIN:
                        poller.unregister(descriptor)
                    elif descriptor in self._streams:
                        self._drain(descriptor)
                    else:
                        self._gate.answer(descriptor)
                spent += time.thread_time() - started
                if time.monotonic() >= next_look:
                    self.lost = self._look(spent)
                    next_look, spent = time.monotonic() + TICK, 0.0

    def _drain(self, stream: int) -> None:
        with contextlib.suppress(BlockingIOError):
            chunk, kept = os.read(stream, 65536), self._streams[stream]
            kept += chunk[: self._stream_room - len(kept)]
            self._meter.sent += len(chunk)

    def _look(self, spent_serving: float) -> Reason | None:
        allowance, used = self._allowance, self._meter.read() + spent_serving
        if all(process.pid != self._kernel for process in self._meter.processes):
            return "died"
        allowance.cpu -= used
        if used < TICK / 2 and self.is_awaited and self._meter.is_asleep() and not self._has_replied():
            allowance.sleep -= TICK
        overtime: Reason | None = "time" if allowance.cpu < 0 else "sleep" if allowance.sleep < 0 else None
        if overtime and self._may_interrupt and not self.interrupted:
            self.interrupted, self._allowance = overtime, Allowance(GRACE_SECONDS, GRACE_SECONDS)
            send_signal(set(descendants(self._zygote)) - {self._kernel}, signal.SIGKILL)
            send_signal([self._kernel], signal.SIGINT)
        elif overtime:
            return self.interrupted or overtime
        return self._meter.excess()

    def _has_replied(self) -> bool:
        try:
            return bool(self._channel.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT))
        except OSError:
            return False
