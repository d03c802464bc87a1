# @STAMP@. Fill in the author, and choose the tiles by the area that hardening reports.
project:
  title: @TITLE@
  author: ""
  discord: ""
  description: @DESCRIPTION@
  language: "@LANGUAGE@"
  clock_hz: @HZ@
  tiles: "2x2"
  top_module: "@TOP@"
  source_files:
@SOURCES@
pinout:
@PINOUT@
yaml_version: 6
