"""A weather station's software."""

from collections.abc import Iterable, Iterator

import matplotlib.pyplot as plt
import pandas as pd


def ask_temperature() -> float:
    while True:
        try:
            celsius = float(input("Temperature? "))
        except ValueError:
            print("That is not a number.")
        else:
            print(f"Recorded {celsius:.1f} °C")
            return celsius


class NoReadingsError(Exception):
    pass


class Log:
    def __init__(self) -> None:
        self._readings: list[float] = []

    def add(self, celsius: float) -> None:
        self._readings.append(celsius)

    def __len__(self) -> int:
        return len(self._readings)

    def warmest(self) -> float:
        if not self._readings:
            raise NoReadingsError
        return max(self._readings)


def records(readings: Iterable[float]) -> Iterator[float]:
    highest = None
    for reading in readings:
        if highest is None or reading > highest:
            highest = reading
            yield reading


def city_means(table: pd.DataFrame) -> pd.Series:
    return table.groupby("city")["celsius"].mean()


def plot_day(hours: list[int], readings: list[float]) -> None:
    plt.plot(hours, readings)
    plt.xlabel("Hour")
    plt.ylabel("Temperature (°C)")
    plt.show()


def to_celsius(text: str) -> float:
    value, unit = float(text[:-1]), text[-1].upper()
    if unit not in "CF":
        raise ValueError(f"unknown unit {unit}")
    return value if unit == "C" else (value - 32) * 5 / 9
