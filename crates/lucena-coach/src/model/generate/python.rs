//! The model as Python dataclasses and typed dictionaries.

use super::{Definition, Field, NOTICE, Shape, Type};

const IMPORTS: &str = "\
from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict
";

/// These stay plain dictionaries, so that `pandas.DataFrame` takes them as rows.
const DICTIONARIES: &[&str] = &[
    "Accuracy",
    "Ending",
    "Example",
    "FirstError",
    "Habit",
    "HistoryEntry",
    "LostPositions",
    "MotifCount",
    "OpeningTally",
    "PlayerIds",
    "Tally",
    "WonPositions",
];
/// The Python package never gives these.
const UNUSED: &[&str] = &[
    "BadGame",
    "BadPosition",
    "Game",
    "Progress",
    "Review",
    "Saved",
    "SuitePosition",
    "Written",
    "WrittenMove",
];

pub fn module(definitions: &[Definition<'_>]) -> String {
    let used = || definitions.iter().filter(|definition| !UNUSED.contains(&definition.name));
    let is_dataclass = |name: &str| {
        !DICTIONARIES.contains(&name)
            && used().any(|other| other.name == name && matches!(other.shape, Shape::Object(_)))
    };
    let heading = format!("\"\"\"{NOTICE}\"\"\"\n\n{IMPORTS}");
    let declarations = used().map(|definition| declaration(definition, &is_dataclass));
    [heading].into_iter().chain(declarations).collect::<Vec<_>>().join("\n\n")
}

fn declaration(definition: &Definition<'_>, is_dataclass: &dyn Fn(&str) -> bool) -> String {
    let Definition { name, description, shape } = definition;
    let fields = match shape {
        Shape::Choice(values) => return format!("{name} = Literal[{}]\n", values.join(", ")),
        Shape::Object(fields) => fields,
    };
    let is_dictionary = !is_dataclass(name);
    let attribute = |field: &Field<'_>| {
        // All that is inside a dictionary is plain too.
        let kind = type_name(&field.kind, &|inner| is_dictionary && is_dataclass(inner));
        let default = if is_dictionary { "" } else { default_value(field) };
        format!("    {}: {kind}{default}\n    \"\"\"{}\"\"\"\n", field.name, field.description)
    };
    let class = if is_dictionary {
        format!("class {name}(TypedDict)")
    } else {
        format!("@dataclass(frozen=True, kw_only=True)\nclass {name}")
    };
    format!(
        "{class}:\n    \"\"\"{description}\"\"\"\n\n{}",
        fields.iter().map(attribute).collect::<String>()
    )
}

fn default_value(field: &Field<'_>) -> &'static str {
    match (&field.kind, field.is_optional) {
        (Type::List(_), true) => " = field(default_factory=list, repr=False)",
        // Lists of objects would make a `repr` pages long.
        (Type::List(item), false) if matches!(**item, Type::Named(_)) => " = field(repr=False)",
        (_, true) => " = None",
        (_, false) => "",
    }
}

fn type_name(kind: &Type<'_>, is_untyped: &dyn Fn(&str) -> bool) -> String {
    match kind {
        Type::Text => "str".into(),
        Type::Integer => "int".into(),
        Type::Number => "float".into(),
        Type::Boolean => "bool".into(),
        Type::Named(name) if is_untyped(name) => "dict[str, Any]".into(),
        Type::Named(name) => (*name).into(),
        Type::List(item) => format!("list[{}]", type_name(item, is_untyped)),
        Type::Map(value) => format!("dict[str, {}]", type_name(value, is_untyped)),
        Type::Nullable(inner) => format!("{} | None", type_name(inner, is_untyped)),
    }
}
