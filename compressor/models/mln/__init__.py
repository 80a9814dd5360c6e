"""The Markov logic network of Huang et al. `compressor.learning.mln.train_mln` trains one.

Given a length, as in the nightly job, the rate formula is hard. To turn it off and let the network choose
its own length, as its paper's tables need:

    compressor = Compressor(model=load_model("mln"), language_model=..., rulebook=Rulebook("none"))
    compressor.compress(source, own_length(source.sentence))

The shipped network still has its learned, soft preferences on the share that it keeps. To make Table 2
itself soft, train with `SOFT_RATE_FORMULA` among the formulas and run the same way.
"""

from compressor.models.mln.formulas import (
    ENCODER_FORMULAS,
    PAPER_FORMULAS,
    SHIPPED_FORMULAS,
    SOFT_RATE_FORMULA,
)
from compressor.models.mln.logic import Formula
from compressor.models.mln.network import KIND, MarkovLogicNetwork, own_length

__all__ = [
    "ENCODER_FORMULAS",
    "KIND",
    "PAPER_FORMULAS",
    "SHIPPED_FORMULAS",
    "SOFT_RATE_FORMULA",
    "Formula",
    "MarkovLogicNetwork",
    "own_length",
]
