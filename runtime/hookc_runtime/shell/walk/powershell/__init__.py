"""What a PowerShell line does. A bash line loads none of this."""
