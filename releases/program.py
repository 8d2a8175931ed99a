"""Writes a Rust program that uses every documented item of some crates. It is compiled, and never run."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rustdoc import Crate, Definition, Json, Syntax, Unnameable, angled, named_parameters, tagged

NO_GENERICS: Json = {"params": [], "where_predicates": []}

# Stable Rust cannot name these, or gains nothing from them as bounds.
UNPROMISED_TRAITS = {"Drop", "Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}

PREAMBLE = """\
#![cfg_attr(rustfmt, rustfmt::skip)]
#![allow(warnings, clippy::all)]
#![deny(ambiguous_glob_imports)]

// A name that two glob imports bring is ambiguous, unless both mean one item.
macro_rules! same {
    ($copy:path, $original:path) => {
        const _: () = {
            mod copy { pub(crate) use $copy as It; }
            mod original { pub(crate) use $original as It; }
            use {copy::*, original::*};
            use It as _;
        };
    };
}
"""


def program(crates: list[Crate]) -> Iterator[str]:
    exports = {crate: list(crate.exports(crate.json["root"], crate.alias)) for crate in crates}
    public_paths: dict[Definition, str] = {}
    for crate in crates:
        for path, number in exports[crate]:
            if crate.definition(number)[0] == crate.name:
                public_paths.setdefault(crate.definition(number), path)
    yield PREAMBLE
    yield from (
        f"extern crate {crate.name} as {crate.alias};" for crate in crates if crate.alias != crate.name
    )
    names: Counter[str] = Counter()
    for crate in crates:
        uses = Uses(Syntax(crate, public_paths), names)
        for path, number in exports[crate]:
            yield ""
            definition = crate.definition(number)
            if public_paths.get(definition) == path:
                yield from uses.item(path, crate.item(number))
            elif whole := next((other for other in crates if (other.name,) == definition), None):
                for original, _ in exports[whole]:
                    yield f"same!({path}{original.removeprefix(whole.alias)}, {original});"
            else:
                yield f"same!({path}, {public_paths.get(definition, path)});"


def is_exhaustive(item: Json) -> bool:
    return "non_exhaustive" not in item["attrs"]


def applied(path: str, generics: Json) -> str:
    return path + angled(parameter["name"] for parameter in named_parameters(generics))


class Uses:
    """The lines that use the items of one crate."""

    def __init__(self, syntax: Syntax, names: Counter[str]) -> None:
        self.syntax = syntax
        self.crate = syntax.crate
        self.names = names

    def unique(self, path: str) -> str:
        name = path.split("::")[-1]
        self.names[name] += 1
        return f"{name}_{self.names[name]}"

    def define(self, path: str, generics: Json, signature: str, body: str) -> str:
        parameters = angled(self.syntax.parameters(generics))
        return f"fn {self.unique(path)}{parameters}{signature}{self.syntax.where(generics)} {{ {body} }}"

    def item(self, path: str, item: Json) -> Iterator[str]:
        kind, inner = tagged(item["inner"])
        match kind:
            case "function":
                yield self.function(self.syntax, path, inner, NO_GENERICS)
            case "constant":
                yield f"const _: {self.syntax.type(inner['type'])} = {path};"
            case "type_alias":
                signature = f"(it: {applied(path, inner['generics'])}) -> {self.syntax.type(inner['type'])}"
                yield self.define(path, inner["generics"], signature, "it")
            case "struct":
                yield from self.fields(path, item, applied(path, inner["generics"]), inner["generics"])
                yield from self.impls(path, inner["impls"], inner["generics"])
            case "enum":
                yield from self.enum(path, item)
                yield from self.impls(path, inner["impls"], inner["generics"])
            case "trait":
                yield from self.trait(path, item["id"], inner)
                yield from self.impls(path, inner["implementations"], NO_GENERICS)
            case "macro":
                yield f"use {path} as _;"
            case _:
                raise NotImplementedError(f"{path} is a {kind}")

    def function(self, syntax: Syntax, path: str, function: Json, outer: Json) -> str:
        inputs = function["sig"]["inputs"]
        generics = function["generics"]
        types = [syntax.type(type_) for _, type_ in inputs]
        returns = syntax.returns(function["sig"]["output"])
        # Only a method's result borrows from its first argument without saying so.
        lifetimes = []
        if inputs and inputs[0][0] == "self":
            borrowing = replace(syntax, elided="'s")
            if (
                borrowing.type(inputs[0][1]) != types[0]
                and borrowing.returns(function["sig"]["output"]) != returns
            ):
                lifetimes = ["'s"]
                types[0] = borrowing.type(inputs[0][1])
                returns = borrowing.returns(function["sig"]["output"])
        unsafe = "unsafe " * function["header"]["is_unsafe"]
        const = "const " * function["header"]["is_const"]
        if not (const or outer["params"] or generics["params"] or "impl " in returns or "'_" in path):
            # A pointer allows none of the coercions that a call would.
            binder = "for<'s> " if lifetimes else ""
            return f"const _: {binder}{unsafe}fn({', '.join(types)}){returns} = {path};"
        names = [chr(ord("a") + index) for index in range(len(types))]
        given = angled(each["name"] for each in named_parameters(generics) if "lifetime" not in each["kind"])
        parameters = angled(lifetimes + syntax.parameters(outer, generics))
        arguments = ", ".join(f"{name}: {type_}" for name, type_ in zip(names, types, strict=True))
        signature = f"{parameters}({arguments}){returns}{syntax.where(outer, generics)}"
        call = f"{path}{'::' * bool(given)}{given}({', '.join(names)})"
        return f"{const}{unsafe}fn {self.unique(path)}{signature} {{ {call} }}"

    def fields(self, path: str, item: Json, this: str, generics: Json) -> Iterator[str]:
        """Takes a struct or a variant apart, and builds it if a user may."""
        shape, inner = tagged(tagged(item["inner"])[1]["kind"])
        numbers = inner if shape == "tuple" else inner["fields"] if inner else []
        is_whole = None not in numbers and not (isinstance(inner, dict) and inner["has_stripped_fields"])
        syntax = replace(self.syntax, this=this)
        fields = self.crate.items(numbers)
        names = [f"_{field['name']}" if shape == "tuple" else field["name"] for field in fields]
        types = [syntax.type(field["inner"]["struct_field"]) for field in fields]
        if is_whole and is_exhaustive(item):
            listed = ", ".join(names)
            value = f"{path}({listed})" if shape == "tuple" else f"{path} {{ {listed} }}" if inner else path
            arguments = ", ".join(f"{name}: {type_}" for name, type_ in zip(names, types, strict=True))
            yield self.define(path, generics, f"({arguments}) -> {this}", value)
        elif "variant" in item["inner"] and not fields:
            yield self.define(path, generics, f"(it: {this}) -> bool", f"matches!(it, {path} {{ .. }})")
        if fields:
            bindings = [f"{name[1:]}: {name}" if shape == "tuple" else name for name in names]
            pattern = f"{path} {{ {', '.join(bindings)}, .. }}"
            otherwise = " else { panic!() }" * ("variant" in item["inner"])
            body = f"let {pattern} = it{otherwise}; ({', '.join(names)},)"
            yield self.define(path, generics, f"(it: {this}) -> ({', '.join(types)},)", body)

    def enum(self, path: str, item: Json) -> Iterator[str]:
        enum = item["inner"]["enum"]
        this = applied(path, enum["generics"])
        variants = {f"{path}::{variant['name']}": variant for variant in self.crate.items(enum["variants"])}
        # This fails for a type alias, through which all else about an enum works.
        yield f"const _: () = {{ use {path}::*; }};"
        if all(variant["inner"]["variant"]["kind"] == "plain" for variant in variants.values()):
            yield from self.discriminants(variants)
        else:
            for name, variant in variants.items():
                yield from self.fields(name, variant, this, enum["generics"])
        if is_exhaustive(item) and not enum["has_stripped_variants"]:
            arms = " | ".join(f"{name} {{ .. }}" for name in variants)
            yield self.define(path, enum["generics"], f"(it: {this})", f"match it {{ {arms} => {{}} }}")

    def discriminants(self, variants: dict[str, Json]) -> Iterator[str]:
        value = -1
        for name, variant in variants.items():
            written = variant["inner"]["variant"]["discriminant"]
            value = int(written["value"]) if written else value + 1
            yield f"const _: () = assert!({name} as i128 == {value});"

    def impls(self, path: str, numbers: list[int], own_generics: Json) -> Iterator[str]:
        traits = defaultdict(list)
        for impl in (item["inner"]["impl"] for item in self.crate.items(numbers)):
            if impl["blanket_impl"] or impl["is_negative"]:
                continue
            this = self.syntax.type(impl["for"])
            syntax = replace(self.syntax, this=this)
            if not impl["trait"]:
                yield from self.members(
                    syntax, f"<{this}>" if "<" in this else this, impl["items"], impl["generics"]
                )
            elif self.crate.definition(impl["trait"]["id"])[-1] not in UNPROMISED_TRAITS:
                members = [
                    (item["name"], item["inner"].get("assoc_type"))
                    for item in self.crate.items(impl["items"])
                ]
                # rustdoc leaves the type's own bounds out of an auto trait's impl.
                parameters = syntax.parameters(own_generics if impl["is_synthetic"] else impl["generics"])
                try:
                    associated = [f"{name} = {syntax.type(it['type'])}" for name, it in members if it]
                    trait = syntax.path(impl["trait"], associated)
                except Unnameable:
                    continue
                traits[angled(parameters), this, syntax.where(impl["generics"])].append(trait)
        for (declared, this, where), bounds in traits.items():
            yield f"fn {self.unique(path)}{declared}(it: {this}) -> impl {' + '.join(bounds)}{where} {{ it }}"

    def members(self, syntax: Syntax, owner: str, numbers: list[int], generics: Json) -> Iterator[str]:
        for item in self.crate.items(numbers):
            kind, inner = tagged(item["inner"])
            path = f"{owner}::{item['name']}"
            if kind == "function":
                yield self.function(syntax, path, inner, generics)
            elif kind == "assoc_const":
                type_ = replace(syntax, elided="'static").type(inner["type"])
                yield "const " + self.define(path, generics, f"() -> {type_}", path)
            elif inner["bounds"]:
                yield self.define(
                    path, generics, f"(it: {path}) -> impl {syntax.bounds(inner['bounds'])}", "it"
                )

    def trait(self, path: str, number: int, trait: Json) -> Iterator[str]:
        if trait["generics"]["params"]:
            raise NotImplementedError(f"{path} is a generic trait")
        syntax = replace(self.syntax, this="This")
        bound = {"trait_bound": {"trait": {"id": number, "args": None}, "generic_params": []}}
        generics = NO_GENERICS | {"params": [{"name": "This", "kind": {"type": {"bounds": [bound]}}}]}
        yield from self.members(syntax, f"<This as {path}>", trait["items"], generics)
        supertraits = [bound for bound in trait["bounds"] if self.is_nameable(bound)]
        if supertraits:
            bounds = syntax.bounds(supertraits)
            name = self.unique(path)
            yield f"fn {name}<This: {path}>() {{ fn needs<This: {bounds}>() {{}} needs::<This>() }}"
        if trait["is_dyn_compatible"]:
            yield f"const _: Option<&dyn {path}> = None;"
        # A supertrait without a public name seals a trait.
        if supertraits == trait["bounds"]:
            members = self.crate.items(trait["items"])
            required = [member for member in members if not has_default(member)]
            yield from self.implementation(path, trait, required)
            if required != members:
                yield from self.implementation(path, trait, members)

    def is_nameable(self, bound: Json) -> bool:
        try:
            self.syntax.bound(bound)
        except Unnameable:
            return False
        return True

    def implementation(self, path: str, trait: Json, members: list[Json]) -> Iterator[str]:
        """Implements a trait for a type that has the released supertraits and no others."""
        syntax = self.syntax
        types = {
            member["name"]: member["inner"]["assoc_type"]
            for member in members
            if "assoc_type" in member["inner"]
        }
        parameters = {"Base": trait["bounds"]} | {name: type_["bounds"] for name, type_ in types.items()}
        this = self.unique(path) + angled(parameters)
        declared = angled(
            f"{name}: {syntax.bounds(bounds)}".removesuffix(": ") for name, bounds in parameters.items()
        )
        where = f" where Self: {syntax.bounds(trait['bounds'])}" if trait["bounds"] else ""
        yield f"struct {this}({', '.join(parameters)});"
        yield f"{'unsafe ' * trait['is_unsafe']}impl{declared} {path} for {this}{where} {{"
        for member in members:
            kind, inner = tagged(member["inner"])
            name = member["name"]
            if kind == "assoc_type":
                yield f"    type {name} = {name};"
            elif kind == "assoc_const":
                yield f"    const {name}: {syntax.type(inner['type'])} = panic!();"
            else:
                inputs = inner["sig"]["inputs"]
                arguments = ", ".join(
                    f"{'self' if each == 'self' else '_'}: {syntax.type(type_)}" for each, type_ in inputs
                )
                head = f"fn {name}{angled(syntax.parameters(inner['generics']))}({arguments})"
                tail = syntax.returns(inner["sig"]["output"]) + syntax.where(inner["generics"])
                yield f"    {head}{tail} {{ panic!() }}"
        yield "}"


def has_default(member: Json) -> bool:
    kind, inner = tagged(member["inner"])
    return bool(inner[{"function": "has_body", "assoc_const": "value", "assoc_type": "type"}[kind]])
