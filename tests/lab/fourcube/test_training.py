"""Training the estimate of proof size."""

import numpy as np

from cubecrown.games.fourcube.estimate import load_network, rule_of_thumb, save_network
from cubecrown.games.fourcube.proof.prover import Prover, Question
from cubecrown.lab.fourcube.training import train


def test_training_lowers_the_error_and_its_network_survives_a_file(tmp_path):
    (_, first_error), *_, (network, last_error) = train(rounds=3, work=12_000, seed=0)
    assert last_error < first_error
    save_network(network, tmp_path / "estimate.npz")
    loaded = load_network(tmp_path / "estimate.npz")
    assert np.array_equal(loaded["weights"], network["weights"])

    def guess(network):
        return Prover(network, 1).ask(Question(1, 0, attacking=False), 1).proof

    assert guess(loaded) == guess(network) != guess(rule_of_thumb())
