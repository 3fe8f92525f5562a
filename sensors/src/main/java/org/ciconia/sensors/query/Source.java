package org.ciconia.sensors.query;

/**
 * A device, as those who read its history know it.
 *
 * @param invented says that its readings are simulated
 */
public record Source(String mac, String name, boolean invented) {}
