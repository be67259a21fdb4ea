"""An ESPHome voice satellite, such as Home Assistant Voice, as the microphone and the loudspeaker."""
