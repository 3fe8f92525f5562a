id: weather
name: See the weather in Greece
description: Readings from a weather station and from rooms. The service learns no name.
level: low
