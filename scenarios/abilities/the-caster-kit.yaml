name: A caster throws a dart, is stunned out of a run, calls a boulder and loses a plate
include: [kit:caster]
players: {p1: {class: Caster, position: [0, 0]}}
npcs: {dummy: {position: [6m, 0]}}
network: {rtt: 100ms}
script:
  - {at: 0ms, by: p1, aim: dummy}
  - {at: 100ms, by: p1, press: Focus}
  - {at: 300ms, by: p1, tap: ThrowDart}
  - {at: 800ms, by: p1, release: Focus}
  - {at: 1s, by: p1, press: Run}
  - {at: 1500ms, by: server, apply: Stun, to: p1, duration: 200ms}
  - {at: 2s, by: p1, release: Run}
  - {at: 2s, every: 500ms, times: 2, by: p1, tap: CallBoulder}
  - {at: 2200ms, by: p1, decline: CallBoulder}
  - {at: 2700ms, by: p1, confirm: CallBoulder}
  - {at: 4s, by: p1, aim: [0, 5m]}
  - {at: 4100ms, by: p1, tap: Lunge}
  - {at: 5s, every: 200ms, times: 10, by: p1, tap: Hop}
  - {at: 10s, by: server, apply: Wound, to: p1, set_by_caller: {Data.Damage: 5}}
duration: 14s
expect:
  - {view: server, actor: dummy, attribute: Health, at: 1s, is: 90}
  - {view: p1, montage: DartFocused, sequence: [started, completed]}
  - {view: p1, tag: Stance.Focus.Over, at: 800ms, is: true}
  - {view: p1, tag: Stance.Focus, at: 1s, is: false}
  - {view: p1, ability: Run, sequence: [activated, cancelled]}
  - {view: p1, cue: Cue.Dust, sequence: [added, removed]}
  - {view: server, actor: p1, tag: Stance.Running, at: 1500ms, is: false}
  - {view: p1, attribute: Energy, sequence: [80, 60]}
  - {view: server, actor: p1, projectile: Boulder, event: spawned, count: 1}
  - {view: server, actor: p1, position: y, is: 500, within: 1}
  - {view: server, actor: p1, ability: Hop, event: cancelled}
  - {view: server, actor: p1, effect: Plate, sequence: [0, 1, 2, 3, 2, 3]}
