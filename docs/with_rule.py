"""Adds one rule to each task of a file, for race_exports.py.

    python3 docs/with_rule.py RULE < TASKS.jsonl > WITH_RULE.jsonl

The tasks are the days and orders of ../shared/cases, or the trips of plain_trips.yaml. The draws depend only on each
task's id. A task of a sort that has no such rule is left out. Without an argument, it lists the rules.
"""

import json
import random
import sys
from collections.abc import Callable
from typing import Any

Task = dict[str, Any]
Rule = Callable[[Task, random.Random], None]

ALL_DAY = [["06:00", "23:00"]]
QUIET_HOURS = [["00:00", "07:30"], ["10:00", "16:00"], ["19:00", "24:00"]]
RUSH_FACTOR = 2


def day_limits(task: Task, r: random.Random) -> None:
    for activity in task["activities"]:
        activity["attributes"] = {"theme": r.choice(["art", "food", "nature", "history", "sport"])}
    task["limits"] = [
        {"id": "feet", "of": "ride", "where": {"mode": "walk"}, "sum": "minutes", "max": r.randrange(20, 70, 10)},
        {"id": "fares", "of": "ride", "sum": "cost", "max": r.randrange(90, 180, 10)},
        {"id": "themes", "of": "activity", "distinct": "theme", "min": r.randint(3, 4)},
    ]


def slower(minutes: Any) -> Any:
    if isinstance(minutes, dict):
        return {key: RUSH_FACTOR * value for key, value in minutes.items()}
    return RUSH_FACTOR * minutes


def day_hours(task: Task, r: random.Random) -> None:
    """Every taxi gets a rush hour, and every metro a timetable."""
    for number, leg in enumerate(list(task["legs"])):
        if leg["mode"] == "metro":
            leg.update(hours=ALL_DAY, every=r.choice([10, 15, 20]))
        elif leg["mode"] == "taxi":
            task["legs"].append(leg | {"id": f"rush-{number}", "minutes": slower(leg["minutes"])})
            leg.update(id=f"quiet-{number}", hours=QUIET_HOURS)


def places(task: Task, r: random.Random) -> None:
    known = [activity.get("at", activity["id"]) for activity in task["activities"]]
    for activity, own in r.sample(list(zip(task["activities"], known)), 4):
        activity["at"] = [own, *r.sample(sorted(set(known) - {own}), 2)]


def after_tag(task: Task, r: random.Random) -> None:
    linked = {link["activity"] for activity in task["activities"] for link in activity.get("after", [])}
    free = [a for a in task["activities"] if "after" not in a and a["id"] not in linked and a.get("optional")]
    r.shuffle(free)
    for activity in free[2:5]:
        activity["tags"] = [*activity.get("tags", []), "first"]
    for activity in free[:2] if free[2:] else []:
        activity["after"] = [{"tag": "first", "min_gap": 0 if "days" in task else r.choice([0, 30])}]


def trip_limits(task: Task, r: random.Random) -> None:
    for activity in task["activities"]:
        activity["attributes"] = {"theme": r.choice(["art", "food", "nature", "history", "sport"])}
    task.pop("budget", None)
    task["limits"] = [
        {"id": "pace", "of": "activity", "sum": "minutes", "per": "day", "max": r.randrange(270, 390, 30)},
        {"id": "road", "of": "ride", "sum": "minutes", "max": 55 * task["days"]["count"]},
        {"id": "themes", "of": "activity", "distinct": "theme", "min": 5},
    ]


def trip_hours(task: Task, r: random.Random) -> None:
    """A free shuttle runs from each lodging to three places."""
    sites = [activity["id"] for activity in task["activities"]]
    task["legs"] = [
        {"from": lodging["id"], "to": site, "mode": "shuttle", "minutes": r.randint(10, 25), "both_ways": True, "hours": ALL_DAY, "every": 30}
        for lodging in task["lodging"] for site in r.sample(sites, 3)
    ]


def calendar(task: Task, r: random.Random) -> None:
    """Hours and prices that differ by day, and fares for a vehicle."""
    days = range(1, task["days"]["count"] + 1)
    for activity in r.sample(task["activities"], 5):
        activity["hours"] = [{"days": [r.choice(days)], "windows": [["11:00", "15:00"]]}]
    for lodging in task["lodging"]:
        lodging["prices"] = [{"days": [r.choice(days)], "price": round(lodging["price"] * r.uniform(0.6, 1.6))}]
    for service in r.sample(task["services"], 2):
        service["capacity"] = 4


def units_of(task: Task) -> int:
    return sum(need["quantity"] for need in task["needs"])


def order_limits(task: Task, r: random.Random) -> None:
    for product in task["products"]:
        product["protein"] = r.randint(0, 40)
    task["limits"] = [
        {"id": "protein", "sum": "protein", "min": units_of(task) * r.randint(20, 25)},
        {"id": "brands", "distinct": "brand", "max": r.randint(3, 4)},
        {"id": "parcel", "sum": "units", "per": "store", "max": units_of(task) // 2 + 1},
    ]


def measure(task: Task, r: random.Random) -> None:
    for product in task["products"]:
        product["pack"] = r.choice([4, 6, 10, 12])
    for need in r.sample(task["needs"], 2):
        need.update(measure="pack", quantity={"min": need["quantity"] * r.randint(7, 12)})


def either(task: Task, r: random.Random) -> None:
    for need in task["needs"]:
        need["where"]["any"] = [{"brand": r.choice(task["products"])["brand"]}, {"rating.score": {"gte": 4.0}}]


def mix(task: Task, r: random.Random) -> None:
    prices = sorted(product["price"] for product in task["products"])
    categories = sorted({product["category"] for product in task["products"]})
    task["bundles"] = [
        *task.get("bundles", []),
        {"id": "any-two", "where": {"category": r.sample(categories, 2)}, "units": 2, "price": round(1.5 * prices[len(prices) // 3]), "count": 2},
        {"id": "three-for-two", "where": {"store": r.choice(task["products"])["store"]}, "units": 3, "free": 1},
    ]


def pricing(task: Task, r: random.Random) -> None:
    task["pricing"] = []
    for product in r.sample(task["products"], len(task["products"]) // 3):
        breaks = [{"from": 2, "price": round(product["price"] * r.uniform(0.7, 0.95), 2)}]
        task["pricing"].append({"product": product["id"], "breaks": breaks, "min_quantity": r.choice([1, 1, 1, 2])})


def shipping(task: Task, r: random.Random) -> None:
    task["shipping"] = [
        {"store": store, "fee": r.randint(10, 40), "free_from": r.randrange(400, 1200, 100), "after_coupons": True, "min_order": r.choice([0, 300, 500])}
        for store in sorted({product["store"] for product in task["products"]})
    ]


def rounding(task: Task, r: random.Random) -> None:
    task["rounding"] = {"unit": r.choice([1, 5]), "mode": r.choice(["down", "half_up"])}
    task["coupons"].append({"id": "percent", "percent": r.randint(5, 15), "scope": r.choice(["cart", "brand"])})


RULES: dict[str, dict[str, Rule]] = {
    "day": {"limits": day_limits, "hours": day_hours, "places": places, "after_tag": after_tag},
    "trip": {"limits": trip_limits, "hours": trip_hours, "places": places, "after_tag": after_tag, "calendar": calendar},
    "order": {"limits": order_limits, "measure": measure, "any": either, "mix": mix, "pricing": pricing, "shipping": shipping, "rounding": rounding},
}


def sort_of(task: Task) -> str:
    if task["kind"] == "shopping":
        return "order"
    return "trip" if "days" in task else "day"


def main() -> None:
    if len(sys.argv) != 2 or not any(sys.argv[1] in rules for rules in RULES.values()):
        sys.exit(f"{__doc__}\n" + "\n".join(f"{sort}: {', '.join(rules)}" for sort, rules in RULES.items()))
    for line in sys.stdin:
        task = json.loads(line)
        if rule := RULES[sort_of(task)].get(sys.argv[1]):
            task.pop("meta", None)
            task.pop("user", None)  # a rule may replace the conditions that it names
            rule(task, random.Random(task["id"]))
            print(json.dumps(task, separators=(",", ":")))


if __name__ == "__main__":
    main()
