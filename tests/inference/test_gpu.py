"""Selection and fallback, with CPU sessions standing in for the card."""

import numpy as np
import onnxruntime
import pytest

from inference import gpu, runtime
from resources import RESOURCES
from survey.folders import log_file

RGB = np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8)


class Card:
    def __init__(self):
        self.sessions, self.runs, self.fails_after = 0, 0, None

    def session(self, content):
        self.sessions += 1
        session = runtime.cpu_session(content)
        real_run = session.run

        def run(*arguments):
            if self.runs == self.fails_after:
                raise RuntimeError("CUDA failure 2: out of memory")
            self.runs += 1
            return real_run(*arguments)

        session.run = run
        return session


@pytest.fixture(autouse=True)
def fresh_start(monkeypatch):
    monkeypatch.setattr(gpu, "_failure", "")
    monkeypatch.setattr(gpu, "_card", gpu._card.__wrapped__)
    monkeypatch.setattr(gpu, "_WORTH_PLANNING_PX", 3 * 64 * 96)
    monkeypatch.setattr(gpu, "_LEAST_PX", 32 * 96)
    monkeypatch.delenv("SOFFIT_DEVICE", raising=False)


@pytest.fixture
def card(monkeypatch):
    card = Card()
    monkeypatch.setattr(gpu, "_session", card.session)
    monkeypatch.setattr(gpu, "_card", lambda: "Test card")
    return card


@pytest.fixture
def model():
    return runtime.Model(RESOURCES / "models" / "wall-screen.onnx")


def test_only_a_large_shape_that_keeps_coming_goes_to_the_gpu(card, model):
    model.predict(RGB[:32])
    for _ in range(30):
        model.predict(RGB[:32, :32])
    for _ in range(6):
        model.predict(RGB)
    assert (card.sessions, card.runs) == (1, 4)
    assert runtime.provider_in_use() == ("CUDA", "Test card")


def test_many_shapes_do_not_pile_up_on_the_gpu(card, model, monkeypatch):
    monkeypatch.setattr(gpu, "_MOST_SHAPES", 2)
    for width_px in (320, 352, 320, 384):
        model.predict(np.zeros((64, width_px, 3), np.uint8))
    assert (card.sessions, card.runs) == (2, 4)


def test_exhausted_memory_loses_nothing_and_is_told(card, model):
    card.fails_after = 2
    results = [model.predict(RGB) for _ in range(8)]
    assert all(np.allclose(result, results[0], atol=0.05) for result in results)
    assert card.runs == 2
    provider, reason = runtime.provider_in_use()
    assert provider == "CPU" and str(log_file()) in reason
    assert "out of memory" in log_file().read_text()


@pytest.mark.parametrize(
    ("providers", "printed", "reason"),
    [
        (["CPUExecutionProvider"], "", "needs Soffit's CUDA edition"),
        (["CUDAExecutionProvider"], "Failed to load libcublas.so.13", "needs CUDA's libraries"),
    ],
)
def test_a_failed_start_says_why(monkeypatch, capsys, model, providers, printed, reason):
    monkeypatch.setattr(gpu, "_ask_driver", lambda: "Test card")
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: providers)
    monkeypatch.setattr(onnxruntime, "preload_dlls", lambda: print(printed))
    assert all(model.predict(RGB).size for _ in range(4))
    assert reason in runtime.provider_in_use()[1]
    assert capsys.readouterr().out == ""


def test_the_cpu_can_be_chosen(monkeypatch):
    monkeypatch.setenv("SOFFIT_DEVICE", "CPU")
    assert runtime.provider_in_use() == ("CPU", "SOFFIT_DEVICE is set to cpu.")
