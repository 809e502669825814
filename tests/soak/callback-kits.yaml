name: A caster, a gunner and a brawler use their kits at random
include: [kit:caster, kit:carbine, kit:brawler]
players:
  caster:
    class: Caster
    position: [0, 0]
    bot:
      think_every: 150ms
      use: {Hop: 10%, ThrowDart: 30%, Focus: 15%, Run: 15%, Lunge: 10%, CallBoulder: 10%}
  gunner:
    class: Gunner
    position: [1.5m, 0]
    bot:
      think_every: 150ms
      use: {Trigger: 40%, ChangeClip: 15%, Sight: 15%, NextFireMode: 15%}
  brawler:
    class: Brawler
    position: [0, 1.5m]
    bot:
      think_every: 150ms
      use: {Flurry: 50%, Rush: 10%}
script:
  - {at: 700ms, by: server, apply: Stun, to: caster, duration: 200ms}
  - {at: 400ms, every: 500ms, times: 4, by: caster, confirm: CallBoulder}
  # The gunner's clip is put right only when its abilities have ended.
  - {at: 2s, by: gunner, bot: stop}
duration: 4s
