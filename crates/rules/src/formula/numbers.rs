//! Functions of single numbers: roundings, above all.

use super::evaluate::{Function, divide};
use super::value::{Evaluated, OUT_OF_RANGE, Stop, WRONG_KIND};
use super::{Arithmetic, Unsupported, Value};
use crate::Decimal;
use crate::grades::Fraction;

/// A whole power up to this one is exact.
const MAX_EXPONENT: i64 = 16;

/// Which way a figure between two multiples goes.
#[derive(Clone, Copy)]
enum Toward {
    /// A half goes away from zero.
    Nearest,
    Zero,
    AwayFromZero,
    Below,
    Above,
}

pub(super) fn function(name: &str) -> Option<(usize, Function)> {
    use Function::Each;
    Some(match name {
        "ROUND" => (1, Each(|it, arithmetic| to_places(it, Toward::Nearest, arithmetic))),
        "ROUNDUP" => (1, Each(|it, arithmetic| to_places(it, Toward::AwayFromZero, arithmetic))),
        "ROUNDDOWN" | "TRUNC" => (1, Each(|it, arithmetic| to_places(it, Toward::Zero, arithmetic))),
        "INT" => (1, Each(|it, arithmetic| to_places(&it[..1], Toward::Below, arithmetic))),
        "MROUND" => (2, Each(|it, arithmetic| to_multiple(it, Toward::Nearest, arithmetic))),
        "CEILING" | "CEILING.MATH" | "CEILING.PRECISE" => {
            (1, Each(|it, arithmetic| to_multiple(it, Toward::Above, arithmetic)))
        }
        "FLOOR" | "FLOOR.MATH" | "FLOOR.PRECISE" => {
            (1, Each(|it, arithmetic| to_multiple(it, Toward::Below, arithmetic)))
        }
        "ABS" => (1, Each(|it, _| Ok(it[0].to_number()?.abs().into()))),
        "SIGN" => (1, Each(|it, _| Ok(Fraction::from(it[0].to_number()?.cmp(&Fraction::ZERO) as i64).into()))),
        "MOD" => (2, Each(|it, arithmetic| remainder(&it[0].to_number()?, &it[1].to_number()?, arithmetic))),
        "QUOTIENT" => {
            (2, Each(|it, _| Ok(rounded(&divide(&it[0].to_number()?, &it[1].to_number()?)?, Toward::Zero).into())))
        }
        "POWER" => (2, Each(|it, _| Ok(power(&it[0].to_number()?, &it[1].to_number()?)?.into()))),
        "SQRT" => (1, Each(|it, _| Ok(square_root(&it[0].to_number()?)?.into()))),
        "VALUE" => (1, Each(|it, _| Ok(it[0].to_number()?.into()))),
        "N" => {
            (1, Each(|it, _| Ok(if let Value::Text(_) = it[0] { Fraction::ZERO } else { it[0].to_number()? }.into())))
        }
        _ => return None,
    })
}

pub(super) fn whole(value: &Value) -> Evaluated<i64> {
    Ok(rounded(&value.to_number()?, Toward::Zero).to_decimal(0).units())
}

/// A position that counts from 1, as one that counts from 0.
pub(super) fn position(value: &Value) -> Evaluated<usize> {
    usize::try_from(whole(value)?.saturating_sub(1)).map_err(|_| WRONG_KIND)
}

fn to_places(arguments: &[&Value], toward: Toward, arithmetic: Arithmetic) -> Evaluated<Value> {
    let places = arguments.get(1).map_or(Ok(0), |places| whole(places))?.clamp(-MAX_EXPONENT, MAX_EXPONENT);
    let step = power(&10.into(), &(-places).into())?;
    to_step(&arguments[0].to_number()?, &step, toward, arithmetic)
}

fn to_multiple(arguments: &[&Value], toward: Toward, arithmetic: Arithmetic) -> Evaluated<Value> {
    let (number, step) = (arguments[0].to_number()?, arguments.get(1).map_or(Ok(1.into()), |step| step.to_number())?);
    // Programs disagree about a negative step, and about a mode for negative numbers.
    if step < Fraction::ZERO || (arguments.len() > 2 && number < Fraction::ZERO) {
        return Err(Stop::Unsupported(Unsupported::Function("CEILING, FLOOR, MROUND".to_owned())));
    }
    if step.is_zero() { Ok(step.into()) } else { to_step(&number, &step, toward, arithmetic) }
}

fn to_step(number: &Fraction, step: &Fraction, toward: Toward, arithmetic: Arithmetic) -> Evaluated<Value> {
    if arithmetic == Arithmetic::Unrounded {
        return Ok(number.clone().into());
    }
    Ok((&rounded(&divide(&arithmetic.nudge(number), step)?, toward) * step).into())
}

fn rounded(number: &Fraction, toward: Toward) -> Fraction {
    let negated = |number: &Fraction| &Fraction::ZERO - number;
    match toward {
        Toward::Below => number.floor(),
        Toward::Above => negated(&negated(number).floor()),
        _ if *number < Fraction::ZERO => negated(&rounded(&negated(number), toward)),
        Toward::Zero => number.floor(),
        Toward::AwayFromZero => rounded(number, Toward::Above),
        Toward::Nearest => (number + &Decimal::new(5, 1).into()).floor(),
    }
}

fn remainder(number: &Fraction, divisor: &Fraction, arithmetic: Arithmetic) -> Evaluated<Value> {
    Ok((number - &(&divide(&arithmetic.nudge(number), divisor)?.floor() * divisor)).into())
}

pub(super) fn power(base: &Fraction, exponent: &Fraction) -> Evaluated<Fraction> {
    let times = exponent.to_decimal(0).units();
    if exponent.floor() != *exponent || !(-MAX_EXPONENT..=MAX_EXPONENT).contains(&times) {
        return approximate(base.to_f64().powf(exponent.to_f64()));
    }
    let product = (0..times.abs()).fold(Fraction::from(1), |product, _| &product * base);
    if times < 0 { divide(&1.into(), &product) } else { Ok(product) }
}

pub(super) fn square_root(number: &Fraction) -> Evaluated<Fraction> {
    approximate(number.to_f64().sqrt())
}

/// A root is seldom a fraction, so it is taken to twelve decimals.
fn approximate(number: f64) -> Evaluated<Fraction> {
    if number.is_nan() || number.abs() > 1e24 {
        return Err(OUT_OF_RANGE);
    }
    Ok(&Fraction::from((number * 1e12).round() as i128) * &Decimal::new(1, 12).into())
}
