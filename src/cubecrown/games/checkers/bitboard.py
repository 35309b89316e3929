"""The board as compiled code sees it: 35 bits, in which every diagonal step is a shift by 4 or 5.

      .  0  .  1  .  2  .  3
      4  .  5  .  6  .  7  .  (8)
 (8)  .  9  . 10  . 11  . 12
     13  . 14  . 15  . 16  . (17)
(17)  . 18  . 19  . 20  . 21
     22  . 23  . 24  . 25  . (26)
(26)  . 27  . 28  . 29  . 30
     31  . 32  . 33  . 34  .

Bits 8, 17 and 26 are no squares: they catch the steps that leave the board at its sides. Black
(side 0) moves towards the high bits. A position is `own, other, kings, side`, where `own` are the
pieces of the side to move. A move is one set: its origin, its target and the squares it captures
(a king's jump that ends where it began has only the last).
"""

from cubecrown.core.jit import inline, u64
from cubecrown.games.checkers.board import CROWNING_ROW, bit
from cubecrown.games.checkers.fen import Placement
from cubecrown.games.checkers.rules import HOPS, Checkers, Route

BITS = 35


def padded(squares: int) -> int:
    """A set of squares of the rules (square n is bit n − 1) in the layout above."""
    return (
        squares & 0xFF
        | (squares & 0xFF00) << 1
        | (squares & 0xFF0000) << 2
        | (squares & 0xFF000000) << 3
    )


def unpadded(bits: int) -> int:
    """The reverse of `padded`."""
    return bits & 0xFF | bits >> 1 & 0xFF00 | bits >> 2 & 0xFF0000 | bits >> 3 & 0xFF000000


# The same two, for compiled code.
pad = inline(padded)
unpad = inline(unpadded)

BOARD = padded(0xFFFFFFFF)
_END_ROWS = padded(CROWNING_ROW[0] | CROWNING_ROW[1])


def board_of(placement: Placement) -> tuple[int, int, int, int]:
    """`own, other, kings, side` for a position of the rules."""
    black, white, kings, turn = placement
    own, other = (white, black) if turn else (black, white)
    return padded(own), padded(other), padded(kings), int(turn)


def move_of(route: Route) -> int:
    """A move of the rules as one set."""
    return padded(bit(route.squares[0]) ^ bit(route.squares[-1]) | route.captured)


_STEPS = {(move_of(hop), hop.squares[0]): hop for hop in HOPS if not hop.captured}


def routes_of(position: Checkers, move: int) -> list[Route]:
    """The rules' moves that a legal `move` stands for. A step is found without listing all."""
    origin = unpadded(move) & (position.white if position.turn else position.black)
    if step := _STEPS.get((move, origin.bit_length())):
        return [step]
    return [route for route in position.routes.values() if move_of(route) == move]


@inline
def shifted(bits: int, step: int) -> int:
    """Every square moved by `step`, either way. Mask the result: it may have bits off the board."""
    return u64(bits) << u64(step & 63) | u64(bits) >> u64(-step & 63)  # one rotate instruction


@inline
def neighbours(bits: int) -> int:
    """The squares one step away, unmasked like those of `shifted`."""
    return bits << 4 | bits << 5 | bits >> 4 | bits >> 5


@inline
def forward_steps(side: int) -> tuple[int, int]:
    """The two steps of this side's men. Kings also have their negatives."""
    return 4 - 8 * side, 5 - 10 * side


@inline
def after(own: int, other: int, kings: int, move: int) -> tuple[int, int, int]:
    """`own, other, kings` once `move` is played, when the opponent has become `own`."""
    path = move & ~other
    # A man never lands on its own back row, so either end row crowns it.
    crowned = path if path & own & kings else path & ~own & _END_ROWS
    return other & ~move, own ^ path, kings & ~(move & other) ^ crowned
