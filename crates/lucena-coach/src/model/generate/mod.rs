//! Writes the model as a JSON Schema, and from that as TypeScript and Python. The tests fail when
//! a committed file is out of date, and `UPDATE_EXPECT=1` makes them rewrite it.

mod python;
mod typescript;

use expect_test::expect_file;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

use crate::model;

const NOTICE: &str = "Generated from crates/lucena-coach/src/model. Do not edit.";

/// Any result of Lucena's. Each line of JSON that it writes is one of these.
#[derive(schemars::JsonSchema)]
#[schemars(untagged, rename = "Lucena")]
#[allow(dead_code, clippy::large_enum_variant, reason = "only its schema is used")]
enum AnyResult {
    GameReview(model::GameReview),
    BadGame(model::BadGame),
    Insights(model::Insights),
    Puzzle(model::Puzzle),
    Drill(model::Drill),
    DrillCounts(model::DrillCounts),
    Feedback(model::Feedback),
    OpeningPosition(model::OpeningPosition),
    Analysis(model::Analysis),
    SuitePosition(model::SuitePosition),
    BadPosition(model::BadPosition),
    Game(model::Game),
    Review(model::Review),
    Saved(model::Saved),
    Progress(model::Progress),
}

fn schema() -> Value {
    let generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    generator.into_root_schema_for::<AnyResult>().to_value()
}

/// The part of JSON Schema that the model uses.
enum Type<'a> {
    Text,
    Integer,
    Number,
    Boolean,
    Named(&'a str),
    List(Box<Self>),
    Map(Box<Self>),
    Nullable(Box<Self>),
}

impl<'a> Type<'a> {
    fn of(schema: &'a Value) -> Self {
        if let Some(reference) = schema["$ref"].as_str() {
            return Self::Named(reference.trim_start_matches("#/$defs/"));
        }
        if let Some([inner, null]) = schema["anyOf"].as_array().map(Vec::as_slice) {
            assert_eq!(null["type"], "null", "only null can be an alternative: {schema}");
            return Self::Nullable(Box::new(Self::of(inner)));
        }
        let plain = |name: &Value| match name.as_str() {
            Some("string") => Self::Text,
            Some("integer") => Self::Integer,
            Some("number") => Self::Number,
            Some("boolean") => Self::Boolean,
            Some("array") => Self::List(Box::new(Self::of(&schema["items"]))),
            Some("object") => Self::Map(Box::new(Self::of(&schema["additionalProperties"]))),
            _ => panic!("the generator does not know this kind of type: {schema}"),
        };
        match &schema["type"] {
            Value::Array(names) => Self::Nullable(Box::new(plain(&names[0]))),
            name => plain(name),
        }
    }
}

struct Field<'a> {
    name: &'a str,
    description: String,
    kind: Type<'a>,
    /// Whether it is left out when it is null or empty.
    is_optional: bool,
}

enum Shape<'a> {
    Object(Vec<Field<'a>>),
    /// One of some strings, each in its quotes.
    Choice(Vec<String>),
}

struct Definition<'a> {
    name: &'a str,
    description: String,
    shape: Shape<'a>,
}

fn description(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}

fn definitions(schema: &Value) -> Vec<Definition<'_>> {
    fn entries(object: &Value) -> &Map<String, Value> {
        object.as_object().expect("a type is a struct, or an enum with no comments on its variants")
    }
    let mut definitions = Vec::new();
    for (name, definition) in entries(&schema["$defs"]) {
        let shape = if let Some(values) = definition["enum"].as_array() {
            Shape::Choice(values.iter().map(Value::to_string).collect())
        } else {
            let required = definition["required"].as_array().cloned().unwrap_or_default();
            let fields = entries(&definition["properties"]).iter().map(|(name, property)| Field {
                name,
                description: description(property),
                kind: Type::of(property),
                is_optional: !required.iter().any(|other| other == name),
            });
            Shape::Object(fields.collect())
        };
        definitions.push(Definition { name, description: description(definition), shape });
    }
    definitions
}

fn assert_current(path: &str, text: &str) {
    expect_file![format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))].assert_eq(text);
}

#[test]
fn the_json_schema_is_current() {
    assert_current("docs/schema.json", &format!("{:#}\n", schema()));
}

#[test]
fn the_typescript_types_are_current() {
    assert_current("bindings/wasm/js/model.ts", &typescript::module(&definitions(&schema())));
}

#[test]
fn the_python_types_are_current() {
    assert_current(
        "bindings/python/python/lucena/_model.py",
        &python::module(&definitions(&schema())),
    );
}
