"""What each rule of a patch does by itself and what its removal does, or what each ruling decides."""
