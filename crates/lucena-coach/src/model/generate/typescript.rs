//! The model as TypeScript interfaces.

use super::{Definition, Field, NOTICE, Shape, Type};

pub fn module(definitions: &[Definition<'_>]) -> String {
    let heading = format!(
        "// {NOTICE}\n\n/** A game's tags by name. */\nexport type Tags = Record<string, string>;\n"
    );
    let parts: Vec<_> = [heading].into_iter().chain(definitions.iter().map(declaration)).collect();
    parts.join("\n")
}

fn declaration(Definition { name, description, shape }: &Definition<'_>) -> String {
    let body = match shape {
        Shape::Choice(values) => format!("type {name} = {};", values.join(" | ")),
        Shape::Object(fields) => {
            format!("interface {name} {{\n{}}}", fields.iter().map(property).collect::<String>())
        }
    };
    format!("/** {description} */\nexport {body}\n")
}

fn property(Field { name, description, kind, is_optional }: &Field<'_>) -> String {
    // An optional field is left out instead of being null.
    let kind = match kind {
        Type::Nullable(inner) if *is_optional => inner,
        _ => kind,
    };
    let mark = if *is_optional { "?" } else { "" };
    format!("  /** {description} */\n  {name}{mark}: {};\n", type_name(kind))
}

fn type_name(kind: &Type<'_>) -> String {
    match kind {
        Type::Text => "string".into(),
        Type::Integer | Type::Number => "number".into(),
        Type::Boolean => "boolean".into(),
        Type::Named(name) => (*name).into(),
        Type::List(item) if matches!(**item, Type::Nullable(_)) => {
            format!("({})[]", type_name(item))
        }
        Type::List(item) => format!("{}[]", type_name(item)),
        Type::Map(value) => format!("Record<string, {}>", type_name(value)),
        Type::Nullable(inner) => format!("{} | null", type_name(inner)),
    }
}
