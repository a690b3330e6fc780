//! Today's date, for reports and for peaks that have no date of their own.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

/// The local date or, so that a build can be repeated, that of SOURCE_DATE_EPOCH in UTC.
pub fn today() -> Result<Date, String> {
    let Some(epoch) = std::env::var("SOURCE_DATE_EPOCH")
        .ok()
        .filter(|text| !text.is_empty())
    else {
        return Ok(jiff::ZonedDateTime::now().date());
    };
    let time = epoch
        .trim()
        .parse()
        .ok()
        .and_then(|seconds| Timestamp::from_second(seconds).ok());
    let time = time.ok_or_else(|| {
        format!("SOURCE_DATE_EPOCH is `{epoch}`, and not a number of seconds since 1970")
    })?;
    Ok(time.to_zoned_datetime(TimeZone::UTC).date())
}
