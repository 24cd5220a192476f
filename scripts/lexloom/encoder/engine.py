"""Running windows through a model and pooling each span's pieces."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from lexloom.encoder import hub, linear, loading, packed
from lexloom.encoder.batches import Span, Window, by_budget, make_windows, pack
from lexloom.encoder.plain import PlainNetwork
from lexloom.encoder.precision import resolve_precision
from lexloom.files.errors import LexloomError

_BATCH_TOKENS = {"cpu": 1536, "mps": 8192, "cuda": 65_536}
_INT8_BATCH_TOKENS = 512  # it passes over the rows more often, so they should stay in the cache
# Not cuDNN's, which plans anew for every shape; without padding, there are hundreds.
_ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class Engine:
    def __init__(self, folder: Path, device: torch.device, precision: str = "auto") -> None:
        self.config = hub.read_config(folder)
        self.device, self.precision = device, resolve_precision(precision, device.type)
        self.width = self.vector_width = hub.width(self.config)  # of its layers; of its results
        is_int8, self._always_spreads = self.precision == "int8", False
        self.batch_tokens = _INT8_BATCH_TOKENS if is_int8 else _BATCH_TOKENS[device.type]
        self.splitter = loading.load_splitter(folder)
        model = self._adapt(loading.load_model(folder))
        dtype = torch.float32 if is_int8 else getattr(torch, self.precision)
        self.network: packed.PackedNetwork | PlainNetwork
        if packed.supports(model.config):
            make = linear.quantised if is_int8 else linear.fastest(device, dtype)
            self.network = packed.PackedNetwork(model, device, dtype, make)
        elif is_int8:
            raise LexloomError(
                f"There is no int8 path for {model.config.model_type} models. Use float32."
            )
        else:
            self.network = PlainNetwork(model, hub.depth(self.config), device, dtype)

    def _adapt(self, model: Any) -> Any:
        return model

    def windows(self, spans: Sequence[Span], unreadable: list[int] | None = None) -> list[Window]:
        return make_windows(spans, self.splitter, unreadable)

    def run(
        self,
        windows: Sequence[Window],
        spans: int,
        layers: Sequence[int],
        on_done: Callable[[int], object] = lambda spans: None,
    ) -> Tensor:
        """Layers × spans × width in float32, left on the device so that its queue stays full.

        A layer below zero counts from the end.
        """
        layers = hub.from_start(self.config, layers)
        out = torch.zeros(len(layers), spans, self.width, device=self.device)

        def work(group: Sequence[Window]) -> int:
            self._run_fitting(group, layers, out)
            return sum(len(window.spans) for window in group)

        groups = list(by_budget(windows, self.batch_tokens))
        with sdpa_kernel(_ATTENTION), self._workers(len(groups)) as spread:
            for done in spread(work, groups):
                on_done(done)
        return out

    def start(self, *arguments: Any) -> Callable[[], NDArray[np.float32]]:
        """`run` for storing, and start the move to main memory. The result waits for that."""
        self._always_spreads = True  # threads that share a batch round otherwise
        vectors = self.run(*arguments)
        if not vectors.is_cuda:
            return vectors.cpu().numpy
        stream = torch.cuda.Stream(vectors.device)  # type: ignore[no-untyped-call]
        stream.wait_stream(torch.cuda.current_stream(vectors.device))
        host = torch.empty(vectors.shape, pin_memory=True)
        with torch.cuda.stream(stream):
            host.copy_(vectors, non_blocking=True)
        vectors.record_stream(stream)

        def finish() -> NDArray[np.float32]:
            stream.synchronize()
            return host.numpy()

        return finish

    def _run_fitting(self, windows: Sequence[Window], layers: Sequence[int], out: Tensor) -> None:
        """Run the windows; after running out of memory, go on with batches of half the size."""
        for group in by_budget(windows, self.batch_tokens):
            try:
                self._run_batch(group, layers, out)
                continue
            except RuntimeError as error:
                says_so = "out of memory" in str(error)  # MPS has no class of its own for this
                if not (isinstance(error, torch.OutOfMemoryError) or says_so):
                    raise
                if len(group) == 1:
                    raise LexloomError(
                        f"One sentence does not fit in the memory of {self.device}. Free some, "
                        "or use the CPU."
                    ) from None
            # Out here, the failed batch's tensors have been released.
            self.batch_tokens = sum(len(window.ids) for window in group) // 2
            self._run_fitting(group, layers, out)

    @torch.no_grad()
    def _run_batch(self, windows: Sequence[Window], layers: Sequence[int], out: Tensor) -> None:
        batch = pack(windows, self.device)
        for vectors, states in zip(out, self.network.states(batch, layers), strict=True):
            vectors[batch.numbers] = functional.embedding_bag(
                batch.members, states.float(), batch.member_starts, mode="mean"
            )

    @contextmanager
    def _workers(self, batches: int) -> Iterator[Callable[..., Iterator[int]]]:
        """On a CPU, a batch for each core beats all cores on each batch: no core ever waits."""
        threads = torch.get_num_threads()
        is_packed = isinstance(self.network, packed.PackedNetwork)
        is_small = batches < 2 * threads and not self._always_spreads
        if self.device.type != "cpu" or not is_packed or is_small:
            yield map
            return
        pool = ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,))
        try:
            yield pool.map
        finally:
            pool.shutdown(cancel_futures=True)
            torch.set_num_threads(threads)
