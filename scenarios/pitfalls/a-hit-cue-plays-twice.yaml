name: Where effects on targets are not predicted, an attacker sees its own hit cue and the effect's

attributes:
  Vitals: {Health: 100}
effects:
  LoudCut: {modifiers: [{attribute: Health, add: -5}], cues: [Cue.Spark]}
  QuietCut: {modifiers: [{attribute: Health, add: -5}]}
abilities:
  Hack:
    script: |
      if is_local() then cue("Cue.Spark", "post") end
      apply("LoudCut", "post")
  CuredHack:
    script: |
      cue("Cue.Spark", "stump")
      apply("QuietCut", "stump")
players:
  broken: {abilities: [Hack]}
  cured: {abilities: [CuredHack]}
npcs: {post: {}, stump: {}}
network: {rtt: 100ms}
rules: {predict_target_effects: false}

script:
  - {at: 0ms, by: broken, tap: Hack}
  - {at: 0ms, by: cured, tap: CuredHack}

expect:
  - {view: broken, actor: post, cue: Cue.Spark, event: executed, count: 2}
  - {finding: double-cue, view: broken, count: 1}
  - {finding: one-sided-window, count: 0}
  - {view: cured, actor: stump, cue: Cue.Spark, event: executed, count: 1}
  - {view: broken, actor: stump, cue: Cue.Spark, event: executed, count: 1}
