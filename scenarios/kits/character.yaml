# What kit:shooter and kit:melee share: health, walking, death, a dash and a sprint.
attributes:
  Vitals:
    MaxHealth: 100
    Health: {default: 100, min: 0, max: MaxHealth}
    Damage: {meta: {lowers: Health}}
  Movement:
    MoveSpeed: {default: 600, min: 0}

arena: {speed: MoveSpeed}

death:
  attribute: Health
  tag: Status.Dead
  removes: [Effect.Harmful]
  respawn_after: 3s

hud:
  HealthBar: {attribute: Health}

curves:
  DashSpeed: {0: 3, 1: 1}

effects:
  # Only the server runs an execution, so no client predicts damage.
  Wound:
    execution: modify("Damage", set_by_caller("Data.Damage") or 0) send_event("Event.Wounded")
  Stun: {duration: 1s, tags: [Effect.Harmful], grants_tags: [Status.Stunned]}
  Slow:
    duration: 2s
    tags: [Effect.Harmful]
    stacking: {by: target, limit: 1}
    modifiers: [{attribute: MoveSpeed, multiply: 0.5}]
  DashCooldown: {duration: 1.5s, grants_tags: [Cooldown.Dash]}
  # A removal is not predicted, but an owned tag goes at once, and that inhibits this.
  Sprinting:
    duration: infinite
    stacking: {by: target, limit: 1}
    ongoing: {requires: [Status.Sprinting]}
    modifiers: [{attribute: MoveSpeed, multiply: 1.5}]

abilities:
  Dash:
    cooldown: DashCooldown
    blocked_by: [Status.Dead, Status.Stunned]
    batch: true
    script: |
      local goal = await(target_data(function() return {{position = ahead(600)}} end))[1]
      if not goal or not commit() then return end
      cue("Cue.Dash")
      await(move_to(goal, 0.4, {curve = "DashSpeed", limit = 600}))

  Sprint:
    blocked_by: [Status.Dead, Status.Stunned]
    owns_tags: [Status.Sprinting]
    script: |
      if stacks("Sprinting") == 0 then apply("Sprinting") end
      await(input_release())

controls: {Dash: Space, Sprint: Shift}
