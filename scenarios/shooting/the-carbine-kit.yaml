name: A carbine fires on automatic, singly and in a burst, and its clip never bounces
include: [kit:carbine]
players: {p1: {class: Gunner, position: [0, 0]}}
npcs: {dummy: {position: [2m, 0]}}
network: {rtt: 100ms}
script:
  - {at: 0ms, by: p1, aim: dummy}
  - {at: 100ms, by: p1, press: Trigger}
  - {at: 500ms, by: p1, release: Trigger}
  - {at: 1s, every: 1s, times: 2, by: p1, tap: NextFireMode}
  - {at: 1100ms, by: p1, press: Sight}
  - {at: 1300ms, every: 1s, times: 2, by: p1, tap: Trigger}
  - {at: 1600ms, by: p1, release: Sight}
  - {at: 3s, by: p1, tap: ChangeClip}
expect:
  - {view: p1, property: Clip, sequence: [24, 23, 22, 21, 20, 19, 18, 17, 16, 24]}
  - {view: server, actor: p1, property: Clip, is: 24}
  - {view: p1, attribute: SpareRounds, sequence: [48, 40]}
  - {view: server, actor: dummy, attribute: Health, is: 36}
  - {view: server, actor: p1, ability: Shoot, event: ended, count: 3}
  - {view: p1, cue: Cue.Carbine.Shot, event: executed, count: 8}
  - {view: p1, montage: RecoilSighted, event: started, count: 1}
  - {view: p1, tag: Carbine.Sighting, is: false}
  - {view: server, actor: p1, ability: ChangeClip, event: ended, count: 1}
  - {finding: property-bounce, count: 0}
  - {finding: cut-short, count: 0}
