"""What Invision Community, IP.Board and XenForo have in common: private conversations that are laid out as threads."""
