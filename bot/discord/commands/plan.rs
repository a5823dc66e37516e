//! `/plan`.

use sandtable_umpire::{Act, PlanAct};

use super::{Context, Outcome, act};

/// See or change the plan that plays for you while you are away
#[poise::command(slash_command)]
pub async fn plan(
    ctx: Context<'_>,
    #[description = "Such as: go Huscarl to K12; hold Archer 1; wake after 3; queue pass"]
    changes: Option<String>,
) -> Outcome {
    act(ctx, Act::Plan(PlanAct::Typed(changes.unwrap_or_default()))).await
}
