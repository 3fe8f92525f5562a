package org.ciconia.sensors.device;

/** A device that has proved its key. */
public record Device(Mac mac, Kind kind) {}
