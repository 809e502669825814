# Uses what no bundled scenario does, so that the schema is compared with the loader there too.
include:
  - {file: ../../scenarios/your-files/data/Attributes.csv, clamp: true}
curves:
  Growth: {1: 10}
projectiles:
  Balm: {speed: 10m, affects: allies}
players:
  p1:
    body: {radius: 40}
    attributes: {Mana: {curve: Growth}}
    network: {file: ../../scenarios/your-files/data/DefaultEngine.ini, ends: client}
network: {distribution: normal, spikes: {every: 2s, for: 100ms, delay: 50ms}}
script:
  - {at: 1s, link: bad, only: up}
