name: Two players use the small kits at random
include:
  - ../../scenarios/kits/greatsword.yaml
  - ../../scenarios/kits/revolver.yaml
  - ../../scenarios/kits/sabre.yaml
  - ../../scenarios/kits/ward.yaml
players:
  knight:
    abilities: [Slash, Smash, Cut, Backhand, Lunge]
    bot:
      think_every: 150ms
      use: {Slash: 40%, Smash: 10%, Cut: 20%, Backhand: 30%, Lunge: 30%}
  mage:
    abilities: [Ward, Shoot, AimedShot, Reload]
    bot:
      think_every: 150ms
      use: {Ward: 15%, Shoot: 30%, AimedShot: 20%, Reload: 10%}
script:
  - {at: 300ms, by: server, apply: Parried, to: knight, duration: 300ms}
  - {at: 300ms, by: server, apply: Silence, to: mage, duration: 300ms}
duration: 2s
