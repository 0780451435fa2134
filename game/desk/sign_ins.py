"""How a student proves who they are: a PIN, a printed card, or a browser that is signed in."""

from game.desk.model import SignIn, Student
from game.room import access

MOST_DEVICES = 30  # a child may be handed any tablet on the trolley
MOST_PINS = 5
WRONG_PINS_AT_ONCE = 5
SECONDS_A_WRONG_PIN = 60


def of(student: Student, now: float) -> SignIn:
    student.sign_in = student.sign_in or SignIn([access.new_pin()], access.new_token(), now)
    return student.sign_in


def is_unclaimed(student: Student, request: str) -> bool:
    """The request that claimed a name may be repeated, if its reply was lost."""
    sign_in = student.sign_in
    return not (sign_in and sign_in.given_out) or sign_in.claim == request


def is_on(student: Student, device: str | None) -> bool:
    return student.sign_in is not None and device in student.sign_in.devices


def admit(student: Student, device: str | None, now: float, *, vouched: bool = False) -> SignIn:
    """They have proved who they are, so the name is no longer there to be claimed."""
    sign_in = of(student, now)
    sign_in.given_out = True
    if device:
        known = {device: vouched or sign_in.devices.pop(device, False)}
        sign_in.devices = dict([*(sign_in.devices | known).items()][-MOST_DEVICES:])
    return sign_in


def sign_out(student: Student, device: str | None) -> None:
    if student.sign_in and device:
        student.sign_in.devices.pop(device, None)


def adopt_pin(student: Student, pin: str, now: float) -> None:
    """It takes the place of one that nobody has been sent."""
    sign_in = of(student, now)
    kept = sign_in.pins if sign_in.given_out and not sign_in.claim else []
    sign_in.pins, sign_in.given_out = [*dict.fromkeys([*kept, pin])][:MOST_PINS], True


def has_pin(student: Student, typed: str) -> bool:
    return (
        any(access.is_pin(typed, pin) for pin in student.sign_in.pins) if student.sign_in else False
    )


def is_locked(student: Student, now: float) -> bool:
    # A clock that has been set back must not lock anyone out.
    return student.sign_in is not None and (
        now < student.sign_in.locked_until <= now + SECONDS_A_WRONG_PIN
    )


def count_wrong_pin(student: Student, now: float) -> None:
    if sign_in := student.sign_in:
        earliest = now - (WRONG_PINS_AT_ONCE - 1) * SECONDS_A_WRONG_PIN
        sign_in.locked_until = min(max(sign_in.locked_until, earliest), now) + SECONDS_A_WRONG_PIN


def reset(student: Student, now: float) -> SignIn:
    """A new PIN and card, which only the instructor can give out, and no browser signed in."""
    student.sign_in = SignIn([access.new_pin()], access.new_token(), now, given_out=True)
    return student.sign_in


def disown(student: Student, device: str | None, now: float, *, claimed: bool) -> bool:
    """Work from this browser was not theirs. Returns whether that has cost them their PIN.

    It does if that work had claimed it. Other browsers that the instructor vouched for stay in.
    """
    sign_in = student.sign_in
    if sign_in and sign_in.devices.get(device or ""):
        sign_out(student, device)
    if not (sign_in and sign_in.claim and claimed):
        return False
    sign_in.pins, sign_in.claim, sign_in.made_at = [access.new_pin()], None, now
    sign_in.devices = {each: True for each, vouched in sign_in.devices.items() if vouched}
    return True


def merge(staying: Student, going: Student) -> None:
    """Whichever PIN and browser the student has been using go on working."""
    ours, theirs = staying.sign_in, going.sign_in
    if not (theirs and theirs.given_out):
        return
    if ours and ours.given_out:
        ours.pins = [*ours.pins, *theirs.pins][:MOST_PINS]
        ours.devices = dict([*(theirs.devices | ours.devices).items()][-MOST_DEVICES:])
        ours.claim = ours.claim or theirs.claim
    else:
        staying.sign_in = theirs
