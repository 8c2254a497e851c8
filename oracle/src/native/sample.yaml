format: 1
environment: plant-3.16
version: '3.16'
platform: Linux x86_64
classes:
  int % int:
    differ:
      int a = -7; int b = 2; a % b:
        native: '1'
        ours: '-1'
    agree:
      int a = 7; int b = 0; a % b: throws
      int a = 7; int b = 2; a % b: '1'
