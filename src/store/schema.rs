//! The scenario's JSON Schema, for editors.

use serde_json::{Map, Value as Json, json};

use crate::quantity::LARGEST;
use crate::scenario::{Field, Kind, Presence, Record, Scenario, Slot, Value};

pub fn json_schema() -> String {
    let mut schema = json!({"$schema": "http://json-schema.org/draft-07/schema#", "title": "stageplan scenario"});
    extend(&mut schema, object(&Scenario::default()));
    format!("{schema:#}\n")
}

fn extend(target: &mut Json, more: Json) {
    if let (Json::Object(target), Json::Object(more)) = (target, more) {
        target.extend(more);
    }
}

fn object(blank: &dyn Record) -> Json {
    let property = |field: &Field| {
        let mut schema = json!({"description": field.help});
        let of_slot = match blank.slot(field.key)? {
            Slot::Value(value) => scalar(field, value),
            Slot::Patterns(_) => json!({"type": "array", "items": {"type": ["string", "number"]}}),
            Slot::Ops(_) => json!({"type": "object", "additionalProperties": {"type": "string"}}),
            Slot::List(list) => {
                json!({"type": ["array", "null"], "items": object(&*list.blank_row())})
            }
            Slot::Section(section) => object(&*section.blank()),
        };
        extend(&mut schema, of_slot);
        Some((field.key.name().to_owned(), schema))
    };
    let required = blank
        .fields()
        .iter()
        .filter(|field| field.presence == Presence::Required)
        .map(|field| field.key.name());
    json!({
        "type": "object",
        "additionalProperties": false,
        "required": required.collect::<Vec<_>>(),
        "properties": blank.fields().iter().filter_map(property).collect::<Map<_, _>>(),
    })
}

/// Any value may also be a string, such as "1,200", which a schema can't check further.
fn scalar(field: &Field, default: &dyn Value) -> Json {
    let own_type = match default.kind() {
        Kind::Count | Kind::Size | Kind::Choice => "integer",
        Kind::Decimal | Kind::Text => "number",
        Kind::Flag => "boolean",
    };
    let types: Vec<_> = [own_type, "string"]
        .into_iter()
        .chain(default.is_optional().then_some("null"))
        .collect();
    let mut schema = json!({"type": types});
    if matches!(default.kind(), Kind::Count | Kind::Size | Kind::Decimal) {
        schema[if field.positive {
            "exclusiveMinimum"
        } else {
            "minimum"
        }] = 0.into();
    }
    if field.most < LARGEST {
        schema["maximum"] = field.most.into();
    }
    if let Some(text) = default
        .text()
        .filter(|_| field.presence != Presence::Required)
    {
        schema["default"] = serde_json::from_str(&text).unwrap_or(Json::String(text));
    }
    schema
}
