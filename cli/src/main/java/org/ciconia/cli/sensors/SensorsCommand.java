package org.ciconia.cli.sensors;

import picocli.CommandLine.Command;

@Command(
        name = "sensors",
        description = "Runs the sensor service and a station's agent, and manages their devices.",
        subcommands = {ServeSensorsCommand.class, AgentCommand.class, DeviceCommand.class, StationCommand.class})
public final class SensorsCommand {}
