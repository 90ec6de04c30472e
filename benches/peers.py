"""Solves a puzzle map, from room 1 and for all objects, with general solvers.

Usage: python3 peers.py MAP. It uses whichever of `pip install ortools elkai` is there, and
prints JSON for benches/shortest.rs. Each solver has one core, and only its own time counts.
"""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise, permutations
from pathlib import Path

UNREACHABLE = 1_000_000
CP_SAT_SECONDS = 60
Result = dict[str, float]


@dataclass
class Problem:
    """Place 0 is the start. Coming back to it is free, which makes a route a tour."""

    doors: dict[int, list[int]]
    rooms: list[int]
    places_by_object: list[list[int]]

    def costs(self) -> list[list[int]]:
        return [self.costs_from(room) for room in self.rooms]

    def costs_from(self, origin: int) -> list[int]:
        steps, queue = {origin: 0}, [origin]
        for room in queue:
            for neighbour in self.doors[room]:
                if neighbour not in steps:
                    steps[neighbour] = steps[room] + 1
                    queue.append(neighbour)
        return [0] + [steps.get(room, UNREACHABLE) for room in self.rooms[1:]]


def read_problem(path: Path) -> Problem:
    doors: dict[int, list[int]] = {}
    places = {1: 0}
    holders: dict[str, list[int]] = {}
    for room in json.loads(path.read_text())["rooms"]:
        ways = ("north", "south", "west", "east")
        doors[room["id"]] = [room[way] for way in ways if way in room]
        for thing in room.get("objects", []):
            place = places.setdefault(room["id"], len(places))
            holders.setdefault(thing["name"], []).append(place)
    return Problem(doors, list(places), [it for it in holders.values() if 0 not in it])


def cp_sat(problem: Problem) -> Result | None:
    from ortools.sat.python import cp_model

    if len(problem.rooms) > 400:
        return None
    costs, began = problem.costs(), time.perf_counter()
    model = cp_model.CpModel()
    pairs = permutations(range(len(costs)), 2)
    legs = {(a, b): model.new_bool_var("") for a, b in pairs if costs[a][b] < UNREACHABLE}
    unused = {place: model.new_bool_var("") for place in range(1, len(costs))}
    loops = [(place, place, flag) for place, flag in unused.items()]
    model.add_circuit([(a, b, flag) for (a, b), flag in legs.items()] + loops)
    for places in problem.places_by_object:
        model.add_bool_or(~unused[place] for place in places)
    model.minimize(sum(costs[a][b] * flag for (a, b), flag in legs.items()))

    solver = cp_model.CpSolver()
    # On tours, one worker with the full linear relaxation beats the default portfolio.
    solver.parameters.parse_text_format(
        f"max_time_in_seconds: {CP_SAT_SECONDS} num_workers: 1 linearization_level: 2 "
        "cp_model_presolve: false cp_model_probing_level: 0"
    )
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None
    return {
        "cost": round(solver.objective_value),
        "lower_bound": round(solver.best_objective_bound),
        "seconds": time.perf_counter() - began,
    }


def lkh(problem: Problem) -> Result | None:
    import elkai

    if len(problem.rooms) > 2000 or any(len(it) > 1 for it in problem.places_by_object):
        return None
    costs, began = problem.costs(), time.perf_counter()
    tour = elkai.DistanceMatrix(costs).solve_tsp(runs=1)
    seconds = time.perf_counter() - began
    return {"cost": sum(costs[a][b] for a, b in pairwise(tour)), "seconds": seconds}


def if_installed(solve: Callable[[Problem], Result | None], problem: Problem) -> Result | None:
    try:
        return solve(problem)
    except ImportError:
        return None


def main() -> None:
    problem = read_problem(Path(sys.argv[1]))
    print(json.dumps({solve.__name__: if_installed(solve, problem) for solve in (cp_sat, lkh)}))


if __name__ == "__main__":
    main()
