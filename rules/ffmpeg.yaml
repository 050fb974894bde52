pack: ffmpeg
reason: FFmpeg's banner and its encoders' statistics.
commands: [ffmpeg, ffprobe]
rules:
  - id: banner
    action: drop
    match: '^  (built with |configuration: --|lib(av|sw|post)\w+ +\d+\. *\d+\.\d+ / )|^Press \[q\] to stop'
    reason: It is the same on every run.
    samples:
      drop: ['  libavutil      57. 28.100 / 57. 28.100']
      keep: ['  Duration: 00:00:03.00, start: 0.000000, bitrate: 121 kb/s']
  - id: statistics
    action: drop
    match: '^\[libx264 @ \w+\] (using cpu capabilities|264 - core |frame [IPB]:|consecutive B-frames|mb [IPB] |8x8 transform|coded y,|i(16|8c?|4) v?,?\w*,|Weighted P-Frames|ref [PB] L\d)'
    reason: The last progress line gives the size and the bit rate.
    samples:
      drop: ['[libx264 @ 0x55c842] mb I  I16..4: 49.7% 21.3% 29.0%']
      keep: ['[libx264 @ 0x55a9ab] width not divisible by 2 (321x241)']
