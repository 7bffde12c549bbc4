"""One line of the table."""

from dataclasses import asdict, dataclass


@dataclass
class Result:
    """The target applies to the ratio to `against`, or to the value if it is against nothing."""

    measure: str
    value: float
    unit: str
    against: tuple[str, float] | None = None
    at_least: float | None = None
    at_most: float | None = None

    @property
    def ratio(self) -> float | None:
        return self.value / self.against[1] if self.against else None

    @property
    def met(self) -> bool | None:
        judged = self.value if self.ratio is None else self.ratio
        if self.at_least is not None:
            return judged >= self.at_least
        return None if self.at_most is None else judged <= self.at_most

    def as_json(self) -> dict[str, object]:
        return {**asdict(self), "ratio": self.ratio, "met": self.met}

    def as_markdown(self) -> str:
        against = ratio = target = ""
        if self.against:
            against = f"{self.against[0]}: {self._amount(self.against[1])}"
            ratio = f"{self.ratio:.2f}x"
        for sign, bound in ("≥", self.at_least), ("≤", self.at_most):
            if bound is not None:
                target = f"{sign} {bound:g}x" if self.against else f"{sign} {self._amount(bound)}"
        met = {True: "yes", False: "no", None: ""}[self.met]
        cells = [self.measure, self._amount(self.value), against, ratio, target, met]
        return f"| {' | '.join(cells)} |"

    def _amount(self, value: float) -> str:
        return f"{value:,.0f} {self.unit}" if value >= 100 else f"{value:.3g} {self.unit}"
