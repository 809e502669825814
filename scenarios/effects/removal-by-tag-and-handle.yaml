name: A handle removes one instance, and a tag removes all that it describes
rules: {fixes: [predicted-removal]}
effects:
  Slow: {duration: infinite, tags: [Debuff.Slow]}
  Blind: {duration: infinite, grants_tags: [Debuff.Blind]}
  Mark: {duration: infinite}
  Shield: {duration: infinite, grants_tags: [Buff.Shield]}
abilities:
  Aim:
    script: |
      local slow = apply("Slow")
      await(input_release())
      remove(slow)
  Brand: {script: 'apply("Mark", {grants_tags = {"Debuff.Marked"}})'}
  Cleanse: {script: remove_by_tag("Debuff")}
players: {p1: {abilities: [Aim, Brand, Cleanse], effects: [Slow, Blind, Shield]}}
network: {rtt: 200ms}

script:
  - {at: 500ms, by: p1, press: Aim}
  - {at: 1s, by: p1, release: Aim}
  - {at: 1500ms, by: p1, tap: Brand}
  - {at: 2s, by: server, reject: next, for: p1}
  - {at: 2s, by: p1, tap: Cleanse}
  - {at: 3s, by: p1, tap: Cleanse}

expect:
  - {view: server, effect: Slow, at: 1050ms, is: 2}
  - {view: server, effect: Slow, at: 1150ms, is: 1}
  - {view: p1, effect: Slow, at: 1050ms, is: 1}
  - {view: p1, effect: Mark, sequence: [0, 1, 0, 1, 0]}
  - {view: server, effect: Slow, is: 0}
  - {view: server, tag: Debuff, is: false}
  - {view: server, effect: Shield, is: 1}
