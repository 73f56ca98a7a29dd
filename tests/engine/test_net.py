import numpy as np
import pytest
from safetensors.numpy import load, save, save_file

from triktrak import Engine, NetError
from triktrak.engine.loader import shipped_net
from triktrak.engine.net import Net
from triktrak.engine.tensorfile import TensorFormat, decode, encode
from triktrak.rules.variants import RULESETS

SMALL = Net(Net.random((64,), np.random.default_rng(0)).layers, recipe=({"seed": 7},))


@pytest.fixture
def path(tmp_path):
    SMALL.save(tmp_path / "net")
    return tmp_path / "net"


def test_a_net_reads_back_with_its_recipe(path):
    net = Net.load(path)
    assert net.recipe == SMALL.recipe
    for found, saved in zip(net.layers, SMALL.layers, strict=True):
        np.testing.assert_array_equal(found, saved.astype(np.float16))


BORROWED = dict.fromkeys(("tavla", "takhteh", "tavli", "portes", "nackgammon"), "backgammon")


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_each_shipped_net_says_how_it_was_trained(rules):
    recipe = shipped_net(rules).recipe
    assert recipe[-1]["rules"] == BORROWED.get(rules.name, rules.name)
    assert all({"seed", "games", "cpu_hours", "settings"} <= set(run) for run in recipe)


def test_a_policy_net_is_kept_with_its_net_if_it_has_the_right_shape(path):
    for width in (64, 128):
        policy = Net.random((width,), np.random.default_rng(0), outputs=1)
        Net(SMALL.layers, policy=policy).save(path.with_name(str(width)))
    assert Net.load(path.with_name("64")).policy.hidden == (64,)
    with pytest.raises(NetError, match="cannot run"):
        Net.load(path.with_name("128"))


def test_any_cut_or_changed_byte_is_noticed(path):
    whole = path.read_bytes()
    header_end = whole.index(b"}}") + 2
    for at in [*range(0, header_end, 3), *range(header_end + 8, len(whole), 997)]:
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x11]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            with pytest.raises(NetError, match=r"damaged|not a triktrak|does not know"):
                Engine(path)


def test_our_files_and_those_of_the_safetensors_package_are_alike():
    kinds = "bool", "uint8", "int16", "int32", "int64", "uint64", "float16", "float32", "float64"
    tensors = {kind: np.arange(15).reshape(3, 5).astype(kind) for kind in kinds}
    tensors |= {"empty": np.zeros((0, 2), np.float32), "number": np.array(1.5)}
    read, metadata = decode(np.frombuffer(save(tensors, {"a": "b"}), np.uint8))
    assert metadata == {"a": "b"}
    for found in (read, load(encode(tensors, metadata))):
        assert found.keys() == tensors.keys()
        for name, tensor in tensors.items():
            np.testing.assert_array_equal(found[name], tensor, strict=True)


def write_layers(path, *shapes, fill=0.0, version=1):
    layers = {f"layer.{at}": np.full(shape, fill, np.float16) for at, shape in enumerate(shapes)}
    TensorFormat("net", version).write(path, layers, {"recipe": []})


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda path: path.unlink(), "no_file"),
        (lambda path: (path.unlink(), path.mkdir()), "no_file"),
        (lambda path: save_file({"weight": np.zeros(3)}, path), "foreign_file"),
        (lambda path: write_layers(path, (297, 64), (65, 10), version=2), "newer_file"),
        (lambda path: write_layers(path, (297, 64), (65, 10), fill=np.nan), "damaged_file"),
        (lambda path: write_layers(path, (297, 50), (51, 10)), "misshapen_net"),
        (lambda path: write_layers(path, (297, 2048), (2049, 10)), "misshapen_net"),
        (lambda path: write_layers(path, (100, 64), (65, 10)), "misshapen_net"),
        (lambda path: write_layers(path), "misshapen_net"),
    ],
)
def test_a_file_that_is_no_usable_net_says_why(path, spoil, code):
    spoil(path)
    with pytest.raises(NetError, match=path.name) as refusal:
        Engine(path)
    assert refusal.value.code == code
