"""Reads rustdoc's JSON (format 57), and writes its types and bounds as a user outside the crate would."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

Json = Any
Definition = tuple[str, ...]

PRELUDE = (
    "AsRef Box Clone Copy Default Eq ExactSizeIterator Fn FnMut FnOnce From Into IntoIterator Iterator "
    "Option Ord PartialEq PartialOrd Send String Sync TryFrom Unpin Vec"
)


class Unnameable(Exception):
    """An item that no public path leads to."""


def tagged(value: Json) -> tuple[str, Json]:
    """The variant of one of rustdoc's enums, and what it holds."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def angled(words: Iterable[str]) -> str:
    text = ", ".join(words)
    return f"<{text}>" if text else ""


class Crate:
    def __init__(self, file: Path) -> None:
        self.json = json.loads(file.read_bytes())
        self.name = file.stem
        self.alias = self.name.removeprefix("flankbench_")

    def item(self, number: int) -> Json:
        return self.json["index"][str(number)]

    def items(self, numbers: Iterable[int | None]) -> list[Json]:
        """Those that are documented."""
        return [
            self.item(number)
            for number in numbers
            if str(number) in self.json["index"] and number is not None
        ]

    def definition(self, number: int) -> Definition:
        """Where an item is defined, which may be in a private module."""
        return tuple(self.json["paths"][str(number)]["path"])

    def exports(self, module: int, prefix: str) -> Iterator[tuple[str, int]]:
        """The public path and the number of each item under a module."""
        for item in self.items(self.item(module)["inner"]["module"]["items"]):
            kind, inner = tagged(item["inner"])
            name = inner["name"] if kind == "use" else item["name"]
            number = inner["id"] if kind == "use" else item["id"]
            is_glob = kind == "use" and inner["is_glob"]
            if is_glob or any("module" in target["inner"] for target in self.items([number])):
                yield from self.exports(number, prefix if is_glob else f"{prefix}::{name}")
            else:
                yield f"{prefix}::{name}", number


@dataclass(frozen=True)
class Syntax:
    crate: Crate
    public_paths: dict[Definition, str]
    # What `Self` and an elided lifetime stand for.
    this: str = "Self"
    elided: str = "'_"

    def name(self, number: int) -> str:
        definition = self.crate.definition(number)
        crate, *modules, name = definition
        if definition in self.public_paths:
            return self.public_paths[definition]
        if crate.startswith("flankbench"):
            raise Unnameable("::".join(definition))
        if crate in ("core", "alloc", "std"):
            public = modules if modules[-1] == "atomic" else modules[:1]
            return name if name in PRELUDE.split() else "::".join(["std", *public, name])
        if crate == "serde_core":
            return f"serde::{modules[0]}::{name}"
        return f"{crate.removesuffix('_core')}::{name}"

    def lifetime(self, lifetime: str | None) -> str:
        return self.elided if lifetime in (None, "'_") else str(lifetime)

    def path(self, path: Json, constraints: Iterable[str] = ()) -> str:
        name = self.name(path["id"])
        kind, inner = tagged(path["args"] or {"angle_bracketed": {"args": [], "constraints": []}})
        if kind == "parenthesized":
            return name + replace(self, elided="'_").call(inner["inputs"], inner["output"])
        arguments = [self.argument(argument) for argument in inner["args"]]
        return name + angled([*arguments, *map(self.constraint, inner["constraints"]), *constraints])

    def argument(self, argument: Json) -> str:
        kind, inner = tagged(argument)
        if kind == "lifetime":
            return self.lifetime(inner)
        return self.type(inner) if kind == "type" else str(inner["expr"])

    def constraint(self, constraint: Json) -> str:
        kind, inner = tagged(constraint["binding"])
        binding = f" = {self.type(inner['type'])}" if kind == "equality" else f": {self.bounds(inner)}"
        return f"{constraint['name']}{binding}"

    def call(self, inputs: list[Json], output: Json) -> str:
        return f"({', '.join(map(self.type, inputs))})" + self.returns(output)

    def returns(self, output: Json) -> str:
        return f" -> {self.type(output)}" if output else ""

    def type(self, type_: Json) -> str:
        kind, inner = tagged(type_)
        match kind:
            case "resolved_path":
                return self.path(inner)
            case "generic" | "primitive":
                return {"Self": self.this, "never": "!"}.get(inner, str(inner))
            case "tuple":
                return f"({', '.join(map(self.type, inner))}{',' * (len(inner) == 1)})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "borrowed_ref":
                lifetime = self.lifetime(inner["lifetime"])
                target = self.type(inner["type"])
                if tagged(inner["type"])[0] in ("dyn_trait", "impl_trait") and " + " in target:
                    target = f"({target})"
                return f"&{lifetime} {'mut ' * inner['is_mutable']}{target}".replace("&'_ ", "&")
            case "impl_trait":
                return f"impl {self.bounds(inner)}"
            case "dyn_trait":
                lifetimes = [self.lifetime(inner["lifetime"])] if inner["lifetime"] else []
                return "dyn " + " + ".join([*map(self.trait, inner["traits"]), *lifetimes])
            case "function_pointer":
                inputs = [type_ for _, type_ in inner["sig"]["inputs"]]
                call = replace(self, elided="'_").call(inputs, inner["sig"]["output"])
                return f"{self.binder(inner)}fn{call}"
            case "qualified_path" if inner["self_type"].get("generic", "Self") != "Self":
                return f"{inner['self_type']['generic']}::{inner['name']}"
            case "qualified_path":
                return f"<{self.type(inner['self_type'])} as {self.path(inner['trait'])}>::{inner['name']}"
        raise NotImplementedError(f"the type {type_}")

    def binder(self, binding: Json) -> str:
        lifetimes = angled(parameter["name"] for parameter in binding["generic_params"])
        return f"for{lifetimes} " if lifetimes else ""

    def trait(self, bound: Json) -> str:
        maybe = "?" if bound.get("modifier") == "maybe" else ""
        return self.binder(bound) + maybe + self.path(bound["trait"])

    def bound(self, bound: Json) -> str:
        kind, inner = tagged(bound)
        if kind == "use":
            return f"use<{', '.join(tagged(captured)[1] for captured in inner)}>"
        return self.lifetime(inner) if kind == "outlives" else self.trait(inner)

    def bounds(self, bounds: list[Json]) -> str:
        return " + ".join(map(self.bound, bounds))

    def parameters(self, *generics: Json) -> list[str]:
        """The declarations of generic parameters, with their bounds."""
        declarations = []
        for parameter in named_parameters(*generics):
            kind, inner = tagged(parameter["kind"])
            if kind == "const":
                declarations.append(f"const {parameter['name']}: {self.type(inner['type'])}")
            else:
                bounds = self.bounds(inner["bounds"]) if kind == "type" else " + ".join(inner["outlives"])
                declarations.append(f"{parameter['name']}: {bounds}".removesuffix(": "))
        return declarations

    def where(self, *generics: Json) -> str:
        predicates = []
        for kind, inner in (tagged(predicate) for each in generics for predicate in each["where_predicates"]):
            if kind == "lifetime_predicate":
                predicates.append(f"{inner['lifetime']}: {' + '.join(inner['outlives'])}")
            else:
                bounded = self.binder(inner) + self.type(inner["type"])
                predicates.append(f"{bounded}: {self.bounds(inner['bounds'])}")
        return f" where {', '.join(predicates)}" if predicates else ""


def named_parameters(*generics: Json) -> list[Json]:
    """The generic parameters, lifetimes first, less those that stand for an `impl Trait`."""
    parameters = [parameter for each in generics for parameter in each["params"]]
    named = [parameter for parameter in parameters if not tagged(parameter["kind"])[1].get("is_synthetic")]
    return sorted(named, key=lambda parameter: "lifetime" not in parameter["kind"])
